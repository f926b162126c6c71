# The managed overlay, behind a Gateway in place of an Ingress controller.
# Change the Gateway and the host names in routes.yaml, and all else in ../managed/kustomization.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: corazones
resources: [../managed, routes.yaml]
patches:
  - target: {kind: Ingress}
    patch: |
      {$patch: delete, apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: any}}
