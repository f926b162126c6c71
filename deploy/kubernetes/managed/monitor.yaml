apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {name: corazones}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: corazones}
  podMetricsEndpoints:
    - port: admin
      interval: 15s
      # The two labels that the alerts and the dashboard rely on.
      relabelings:
        - {action: replace, targetLabel: job, replacement: corazones}
        - {action: replace, targetLabel: role, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]}
