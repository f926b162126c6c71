# Corazones with one Redis and one PostgreSQL of its own, small enough for a cluster on a laptop.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: corazones
resources: [../base, redis.yaml, postgres.yaml]
patches:
  - target: {kind: HorizontalPodAutoscaler}
    patch: |
      - {op: replace, path: /spec/minReplicas, value: 1}
      - {op: replace, path: /spec/maxReplicas, value: 2}
  - target: {kind: Deployment}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/resources/requests, value: {cpu: 100m, memory: 64Mi}}
