apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../role]
nameSuffix: -table
labels:
  - {pairs: {app.kubernetes.io/component: table}, includeSelectors: true}
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args, value: [serve, table]}
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: CORAZONES_REDIS, valueFrom: {secretKeyRef: {name: corazones, key: CORAZONES_REDIS}}}
      - {op: replace, path: /spec/template/spec/containers/0/resources/requests, value: {cpu: 350m, memory: 384Mi}}
  - target: {kind: HorizontalPodAutoscaler}
    patch: |
      - {op: replace, path: /spec/maxReplicas, value: 20}
