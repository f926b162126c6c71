apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../role]
nameSuffix: -lobby
labels:
  - {pairs: {app.kubernetes.io/component: lobby}, includeSelectors: true}
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args, value: [serve, lobby]}
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: CORAZONES_REDIS, valueFrom: {secretKeyRef: {name: corazones, key: CORAZONES_REDIS}}}
      - {op: replace, path: /spec/template/spec/containers/0/resources/requests/memory, value: 384Mi}
