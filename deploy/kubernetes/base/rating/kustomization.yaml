apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../role]
nameSuffix: -rating
labels:
  - {pairs: {app.kubernetes.io/component: rating}, includeSelectors: true}
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args, value: [serve, rating]}
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: CORAZONES_DATABASE, valueFrom: {secretKeyRef: {name: corazones, key: CORAZONES_DATABASE}}}
