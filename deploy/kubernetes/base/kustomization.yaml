# The six roles. They need a Secret named corazones, and the stores that it names: see docs/operations.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: corazones
resources: [namespace.yaml, network.yaml, account, lobby, table, rating, club, gateway]

# The name has a hash of the settings in it, so changing one rolls every role.
configMapGenerator:
  - name: corazones
    literals:
      - CORAZONES_GRPC_LISTEN=:50051
      - CORAZONES_HTTP_LISTEN=:8080
      - CORAZONES_CLUSTER_LISTEN=:50052
      - CORAZONES_ADMIN_LISTEN=:9464
      - CORAZONES_ACCOUNT_ADDR=corazones-account:50052
      - CORAZONES_LOBBY_ADDR=corazones-lobby:50052
      - CORAZONES_TABLE_ADDR=corazones-table:50052
      - CORAZONES_RATING_ADDR=corazones-rating:50052
      - CORAZONES_CLUB_ADDR=corazones-club:50052
      - CORAZONES_DRAIN_TIME=10s
