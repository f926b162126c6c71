# The six roles, their stores and their monitoring on one host. See docs/operations.md.
name: corazones

x-settings: &settings
  CORAZONES_CLUSTER_SECRET: ${CORAZONES_CLUSTER_SECRET:?run ../new-secrets > .env}
  CORAZONES_OLD_CLUSTER_SECRET: ${CORAZONES_OLD_CLUSTER_SECRET:-}
  CORAZONES_ADMIN_LISTEN: ":9464"
  CORAZONES_CLUSTER_LISTEN: ":50052"
  CORAZONES_ACCOUNT_ADDR: account:50052
  CORAZONES_LOBBY_ADDR: lobby:50052
  CORAZONES_TABLE_ADDR: table:50052
  CORAZONES_RATING_ADDR: rating:50052
  CORAZONES_CLUB_ADDR: club:50052

x-role: &role
  build: {context: ../.., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  stop_grace_period: 20s

x-on-redis: &on-redis
  <<: *role
  environment:
    <<: *settings
    CORAZONES_REDIS: ${CORAZONES_REDIS:?run ../new-secrets > .env}
  depends_on: {redis: {condition: service_healthy}}

x-on-postgres: &on-postgres
  <<: *role
  environment:
    <<: *settings
    CORAZONES_DATABASE: ${CORAZONES_DATABASE:?run ../new-secrets > .env}
  depends_on: {postgres: {condition: service_healthy}}

services:
  gateway:
    <<: *role
    command: [serve, gateway]
    environment:
      <<: *settings
      CORAZONES_GRPC_LISTEN: ":50051"
      CORAZONES_HTTP_LISTEN: ":8080"
    ports: ["8080:8080", "50051:50051"]
  account:
    <<: *on-postgres
    command: [serve, account]
  rating:
    <<: *on-postgres
    command: [serve, rating]
  club:
    <<: *on-postgres
    command: [serve, club]
  lobby:
    <<: *on-redis
    command: [serve, lobby]
  table:
    <<: *on-redis
    command: [serve, table]
    deploy: {replicas: 2}

  redis:
    image: docker.io/library/redis:7.4-alpine
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD:?run ../new-secrets > .env}"]
    environment: {REDISCLI_AUTH: "${REDIS_PASSWORD}"}
    healthcheck: {test: "redis-cli ping | grep -q PONG", interval: 2s, retries: 30}
    restart: unless-stopped
    volumes: [redis:/data]
  postgres:
    image: docker.io/library/postgres:17-alpine
    environment:
      POSTGRES_USER: corazones
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run ../new-secrets > .env}
    # Over TCP, since the server that first fills the volume answers on the socket.
    healthcheck: {test: "pg_isready -h 127.0.0.1 -U corazones", interval: 2s, retries: 30}
    restart: unless-stopped
    volumes: [postgres:/var/lib/postgresql/data]

  prometheus:
    image: docker.io/prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    restart: unless-stopped
    volumes:
      - ../prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
  grafana:
    image: docker.io/grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run ../new-secrets > .env}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/corazones/dashboard.json
    ports: ["127.0.0.1:3000:3000"]
    restart: unless-stopped
    volumes:
      - ../grafana/datasource.yaml:/etc/grafana/provisioning/datasources/corazones.yaml:ro
      - ../grafana/dashboard.json:/etc/corazones/dashboard.json:ro
      - grafana:/var/lib/grafana

volumes: {redis: {}, postgres: {}, prometheus: {}, grafana: {}}
