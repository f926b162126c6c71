apiVersion: v1
kind: Namespace
metadata:
  name: corazones
  labels:
    pod-security.kubernetes.io/enforce: restricted
    # Enforcing refuses only the pods. This also tells whoever applies the Deployment.
    pod-security.kubernetes.io/warn: restricted
