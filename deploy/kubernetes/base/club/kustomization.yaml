apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../role]
nameSuffix: -club
labels:
  - {pairs: {app.kubernetes.io/component: club}, includeSelectors: true}
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args, value: [serve, club]}
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: CORAZONES_DATABASE, valueFrom: {secretKeyRef: {name: corazones, key: CORAZONES_DATABASE}}}
