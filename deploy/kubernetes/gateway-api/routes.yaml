# A stream lasts as long as a game, so neither route has a timeout. Left unsaid, Envoy's would be 15 s.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: corazones-web}
spec:
  parentRefs: [{namespace: gateway, name: public, sectionName: https}]
  hostnames: [hearts.example.org]
  rules:
    - backendRefs: [{name: corazones-gateway, port: 8080}]
      timeouts: {request: 0s}
---
# Not a GRPCRoute, which cannot lift the timeout. The Service's appProtocol asks for HTTP/2.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: corazones-grpc}
spec:
  parentRefs: [{namespace: gateway, name: public, sectionName: https}]
  hostnames: [grpc.hearts.example.org]
  rules:
    - backendRefs: [{name: corazones-gateway, port: 50051}]
      timeouts: {request: 0s}
