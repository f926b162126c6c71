# Made from deploy/prometheus/alerts.yml by: go test ./test/deploy -run Alerts -update
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {name: corazones}
spec:
  groups:
    - name: corazones
      rules:
        - alert: CorazonesRoleDown
          # A deployment may have no club, so it is missed only for a day after it was last a target.
          expr: |
            label_replace(absent(up{job="corazones", role="account"} == 1), "role", "account", "", "")
              or label_replace(absent(up{job="corazones", role="lobby"} == 1), "role", "lobby", "", "")
              or label_replace(absent(up{job="corazones", role="table"} == 1), "role", "table", "", "")
              or label_replace(absent(up{job="corazones", role="rating"} == 1), "role", "rating", "", "")
              or label_replace(absent(up{job="corazones", role="gateway"} == 1), "role", "gateway", "", "")
              or (count by (role) (count_over_time(up{job="corazones", role="club"}[1d])) unless on (role) up{job="corazones"} == 1)
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: No replica of {{ $labels.role }} answers.
            description: Read its last log line, which names the setting or the store that keeps it from starting.

        - alert: CorazonesReplicaRestarting
          expr: changes(process_start_time_seconds{job="corazones"}[30m]) > 2
          labels: {severity: warning}
          annotations:
            summary: "{{ $labels.instance }} keeps restarting."
            description: Read the log of its previous run, and raise its memory limit if it was killed for that.

        - alert: CorazonesCallsFailing
          # Streams are left out, because each rollout ends them all with this code.
          expr: |
            sum by (method) (rate(corazones_rpc_calls_total{port="public", code="Unavailable"}[2m]))
              / sum by (method) (rate(corazones_rpc_calls_total{port="public"}[2m])) > 0.05
              unless on (method) corazones_rpc_streams
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: Over 5% of the calls to {{ $labels.method }} are UNAVAILABLE.
            description: Look for "call failed" in the logs of the gateway and of that role; with none, the service is overloaded, so add replicas.

        - alert: CorazonesBug
          # The series appears with the first such call, and increase alone would miss that one.
          expr: |
            sum(corazones_rpc_calls_total{code="Internal"} unless corazones_rpc_calls_total offset 10m) > 0
              or sum(increase(corazones_rpc_calls_total{code="Internal"}[10m])) > 0
          labels: {severity: warning}
          annotations:
            summary: A call met a bug, or the database refuses it.
            description: Repair what "the database refuses a call" names in the log; or report the stack that is logged with "call panicked", and roll back if it began with an upgrade.

        - alert: CorazonesMovesSlow
          expr: histogram_quantile(0.99, sum by (le) (rate(corazones_table_delivery_seconds_bucket[5m]))) > 0.25
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: One move in a hundred takes over 250 ms to be sent on.
            description: Add table replicas if they are short of CPU; otherwise look at the Redis latency.

        - alert: CorazonesClocksLate
          expr: max(corazones_table_overdue_seconds) > 10
          for: 3m
          labels: {severity: critical}
          annotations:
            summary: Bots and clocks are over 10 s late.
            description: Add table replicas; the games wait, and nobody loses a turn.

        - alert: CorazonesGamesRewound
          expr: sum(increase(corazones_table_rewinds_total[15m])) > 0
          labels: {severity: warning}
          annotations:
            summary: Redis has lost moves.
            description: Expect this after a failover; otherwise check that Redis keeps an append-only file.

        - alert: CorazonesResultsLate
          expr: max(corazones_table_outbox_age_seconds) > 120
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: Ended games are not reaching rating, lobby or club.
            description: Bring back rating, lobby, club or PostgreSQL, and check that table has --club-addr; the results wait in Redis and go by themselves.

        - alert: CorazonesResultSetAside
          expr: max(corazones_table_results_set_aside) > 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: Rating or club refuses the result of a game.
            description: Find "set aside" in the table logs, and repair the database or report the result; it is tried every minute, and dropped after a week only if it is invalid.

        - alert: CorazonesTournamentsLate
          expr: max(corazones_tournament_overdue_seconds) > 30
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: A tournament is over 30 s late with its next step.
            description: Read club's log for the call that fails, and bring back or upgrade that role; the tournament then goes on by itself.

        - alert: CorazonesTournamentGamesVoid
          expr: sum(increase(corazones_tournament_void_games_total[15m])) > 0
          labels: {severity: warning}
          annotations:
            summary: Games of a tournament were lost, stopped or never seated.
            description: Expect this after Redis has lost data or after end-table; otherwise check that lobby is up and new games are not stopped.

        - alert: CorazonesDuplicateResultsLate
          expr: max(corazones_tournament_results_waiting) > 0
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: The games of a duplicate round are not reaching rating.
            description: Bring back or upgrade rating; the standings are right meanwhile, and the games wait in PostgreSQL.

        - alert: CorazonesRedisFailing
          expr: |
            sum by (role) (rate(corazones_redis_errors_total[2m]))
              / sum by (role) (rate(corazones_redis_duration_seconds_count[2m])) > 0.05
          for: 3m
          labels: {severity: critical}
          annotations:
            summary: Over 5% of the Redis commands from {{ $labels.role }} fail.
            description: Check that Redis is up, has a primary for every slot and has memory left; restart no role.

        - alert: CorazonesDatabaseUnreachable
          expr: time() - corazones_account_trust_read_timestamp_seconds > 60
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: "{{ $labels.instance }} cannot read PostgreSQL."
            description: Bring it back quickly, since tokens last 15 minutes and none can be refreshed meanwhile.

        - alert: CorazonesDiskFailing
          expr: max_over_time(corazones_disk_failing[2m]) == 1
          labels: {severity: critical}
          annotations:
            summary: "{{ $labels.instance }} cannot write to its data directory."
            description: Free some space on that disk, or read the cause at /readyz; nothing is lost, and play goes on by itself.

        - alert: CorazonesStoreLostData
          expr: max by (kind) (corazones_store_loss) > 0
          labels: {severity: critical}
          annotations:
            summary: "A store has lost data: {{ $labels.kind }}."
            description: Do what the error in account's log says; the alert ends by itself after an hour.

        - alert: CorazonesDatabasePoolFull
          expr: rate(go_sql_wait_duration_seconds_total{job="corazones"}[5m]) > 0.5
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: Queries of {{ $labels.instance }} wait for a connection.
            description: Raise --database-connections, unless PostgreSQL itself is slow.

        - alert: CorazonesGatewayNearlyFull
          expr: max by (instance) (corazones_gateway_limit_usage_ratio{limit=~"players|user_connections"}) > 0.9
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "{{ $labels.instance }} has room for few more players."
            description: Add a gateway replica, or raise its limits on memory and open files.

        - alert: CorazonesCertificateMissing
          expr: corazones_certificate_life_used_ratio == 1
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: "{{ $labels.instance }} has no valid certificate, so nobody can connect."
            description: Its log says why. Check the name's DNS records and ports 80 and 443, then restart it to try again at once.

        - alert: CorazonesCertificateExpiring
          expr: corazones_certificate_life_used_ratio > 0.8 < 1
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: The certificate of {{ $labels.instance }} is overdue for renewal.
            description: Its log says why. Check the name's DNS records, ports 80 and 443, and that the data directory can be written.

        - alert: CorazonesLoginsRefused
          expr: sum(rate(corazones_account_hashes_refused_total[2m])) > 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: Logins are turned away for want of CPU.
            description: Add account replicas, and see from corazones_account_logins_total whether someone is guessing passwords.

        - alert: CorazonesNewGamesStopped
          expr: max(corazones_new_games_stopped) == 1
          for: 1h
          labels: {severity: warning}
          annotations:
            summary: New games have been stopped for an hour.
            description: If the maintenance is over, run corazones admin resume-new-games.
