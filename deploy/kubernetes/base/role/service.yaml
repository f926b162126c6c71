# Headless, because callers look the name up every 2 s and spread their calls over the ready pods.
# Account gets ready without its own Service: it takes its signing keys from itself.
apiVersion: v1
kind: Service
metadata: {name: corazones}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: corazones}
  ports:
    - {name: cluster, port: 50052, targetPort: cluster}
