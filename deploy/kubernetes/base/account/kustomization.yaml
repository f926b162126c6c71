apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../role]
nameSuffix: -account
labels:
  - {pairs: {app.kubernetes.io/component: account}, includeSelectors: true}
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args, value: [serve, account]}
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: CORAZONES_DATABASE, valueFrom: {secretKeyRef: {name: corazones, key: CORAZONES_DATABASE}}}
