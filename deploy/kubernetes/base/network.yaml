# Nothing reaches a pod of this namespace unless a policy lets it. Outgoing connections are left open,
# since only you know where your stores and your trace collector are.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: deny-by-default}
spec:
  podSelector: {}
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: corazones-public}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: corazones, app.kubernetes.io/component: gateway}
  ingress:
    - ports: [{port: grpc}, {port: http}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: corazones-private}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: corazones}
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: corazones}
      ports: [{port: cluster}]
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports: [{port: admin}]
