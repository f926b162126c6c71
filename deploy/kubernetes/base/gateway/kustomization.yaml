apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../role]
nameSuffix: -gateway
labels:
  - {pairs: {app.kubernetes.io/component: gateway}, includeSelectors: true}
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args, value: [serve, gateway]}
      - op: replace
        path: /spec/template/spec/containers/0/ports
        value: [{name: grpc, containerPort: 50051}, {name: http, containerPort: 8080}, {name: admin, containerPort: 9464}]
      # SIGTERM closes the ports at once, so first give the proxies time to stop sending here.
      - {op: add, path: /spec/template/spec/containers/0/lifecycle, value: {preStop: {sleep: {seconds: 15}}}}
      # About 6,000 browsers in play reach the autoscaler's target. See docs/operations.md.
      - {op: replace, path: /spec/template/spec/containers/0/resources/requests, value: {cpu: 350m, memory: 640Mi}}
  - target: {kind: HorizontalPodAutoscaler}
    patch: |
      - {op: replace, path: /spec/maxReplicas, value: 20}
  - target: {kind: Service}
    patch: |
      - {op: remove, path: /spec/clusterIP}
      - op: replace
        path: /spec/ports
        value:
          - {name: grpc, port: 50051, targetPort: grpc, appProtocol: kubernetes.io/h2c}
          - {name: http, port: 8080, targetPort: http, appProtocol: http}
