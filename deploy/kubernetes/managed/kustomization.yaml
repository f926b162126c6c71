# Corazones on stores that you run elsewhere, behind an ingress, watched by the Prometheus Operator.
# Change the image, the proxies and the release label here, and the host names in ingress.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: corazones
resources: [../base, ingress.yaml, monitor.yaml, alerts.yaml]
images:
  - {name: corazones, newName: registry.example.org/corazones, newTag: v1.0.0}
configMapGenerator:
  - name: corazones
    behavior: merge
    literals:
      # The addresses of the pods of the ingress controller or Gateway. Otherwise all players share one rate limit.
      - CORAZONES_TRUSTED_PROXIES=10.0.0.0/8
patches:
  # kube-prometheus-stack ignores a monitor or a rule unless this is the name of its Helm release.
  - target: {group: monitoring.coreos.com}
    patch: |
      - {op: add, path: /metadata/labels, value: {release: kube-prometheus-stack}}
