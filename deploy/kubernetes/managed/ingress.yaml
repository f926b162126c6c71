# Two routes, since a controller speaks one protocol to a backend. The annotations are for controllers
# that do not read a Service's appProtocol, or that would buffer a stream.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: corazones-web
  annotations:
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
spec:
  tls: [{hosts: [hearts.example.org], secretName: corazones-tls}]
  rules:
    - host: hearts.example.org
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: corazones-gateway, port: {name: http}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: corazones-grpc
  annotations:
    nginx.ingress.kubernetes.io/backend-protocol: GRPC
spec:
  tls: [{hosts: [grpc.hearts.example.org], secretName: corazones-tls}]
  rules:
    - host: grpc.hearts.example.org
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: corazones-gateway, port: {name: grpc}}}}
