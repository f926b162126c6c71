apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: corazones}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: corazones}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
    # People who only have the page open take memory, and almost no CPU.
    - type: Resource
      resource:
        name: memory
        target: {type: AverageValue, averageValue: 600Mi}
  behavior:
    # Each pod that goes makes its players reconnect.
    scaleDown:
      stabilizationWindowSeconds: 600
      policies: [{type: Pods, value: 1, periodSeconds: 120}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: corazones}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: corazones}
