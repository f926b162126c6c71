# promtool test rules alerts_test.yml
# Each case is well at first and then goes wrong. Samples are a minute apart.
rule_files: [alerts.yml]
tests:
  - name: the last table replica goes, in a deployment without club
    interval: 1m
    input_series:
      - {series: 'up{job="corazones", role="account", instance="account"}', values: 1x90}
      - {series: 'up{job="corazones", role="lobby", instance="lobby"}', values: 1x90}
      - {series: 'up{job="corazones", role="rating", instance="rating"}', values: 1x90}
      - {series: 'up{job="corazones", role="gateway", instance="gateway"}', values: 1x90}
      - {series: 'up{job="corazones", role="table", instance="a"}', values: 1 0x30}
      - {series: 'up{job="corazones", role="table", instance="b"}', values: 1x10 stale}
    promql_expr_test:
      - {eval_time: 10m, expr: 'ALERTS{alertname="CorazonesRoleDown", alertstate="firing"}'}
      - eval_time: 15m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesRoleDown", alertstate="firing"})
        exp_samples: [{labels: '{role="table", severity="critical"}', value: 1}]

  - name: club goes, and its name with it
    interval: 1m
    input_series:
      - {series: 'up{job="corazones", role="club", instance="club"}', values: 1x10 stale}
    promql_expr_test:
      - {eval_time: 10m, expr: 'ALERTS{alertname="CorazonesRoleDown", alertstate="firing", role="club"}'}
      - eval_time: 15m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesRoleDown", alertstate="firing", role="club"})
        exp_samples: [{labels: '{role="club", severity="critical"}', value: 1}]

  - name: a third restart
    interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="corazones", instance="a"}', values: 1x4 2x4 3x4 4x4}
    promql_expr_test:
      - {eval_time: 14m, expr: 'ALERTS{alertname="CorazonesReplicaRestarting", alertstate="firing"}'}
      - eval_time: 16m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesReplicaRestarting", alertstate="firing"})
        exp_samples: [{labels: '{job="corazones", instance="a", severity="warning"}', value: 1}]

  - name: an outage, after a rollout and wrong moves
    interval: 1m
    input_series:
      - {series: 'corazones_rpc_calls_total{port="public", method="m", code="OK"}', values: 0+100x30}
      - {series: 'corazones_rpc_calls_total{port="public", method="m", code="FailedPrecondition"}', values: 0+100x30}
      - {series: 'corazones_rpc_calls_total{port="public", method="m", code="Unavailable"}', values: 0 0 500x12 550+50x15}
      - {series: 'corazones_rpc_calls_total{port="public", method="watch", code="Unavailable"}', values: 0+100x30}
      - {series: 'corazones_rpc_streams{port="public", method="watch"}', values: 500x30}
    promql_expr_test:
      - {eval_time: 8m, expr: 'ALERTS{alertname="CorazonesCallsFailing", alertstate="firing"}'}
      - eval_time: 25m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesCallsFailing", alertstate="firing"})
        exp_samples: [{labels: '{method="m", severity="critical"}', value: 1}]

  - name: the first panic
    interval: 1m
    input_series:
      - {series: 'corazones_rpc_calls_total{code="Internal"}', values: _x10 1x10}
    promql_expr_test:
      - {eval_time: 9m, expr: 'ALERTS{alertname="CorazonesBug", alertstate="firing"}'}
      - eval_time: 12m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesBug", alertstate="firing"})
        exp_samples: [{labels: '{severity="warning"}', value: 1}]

  - name: a later panic
    interval: 1m
    input_series:
      - {series: 'corazones_rpc_calls_total{code="Internal"}', values: 1x20 2x10}
    promql_expr_test:
      - {eval_time: 19m, expr: 'ALERTS{alertname="CorazonesBug", alertstate="firing"}'}
      - eval_time: 22m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesBug", alertstate="firing"})
        exp_samples: [{labels: '{severity="warning"}', value: 1}]

  - name: a tenth of the moves become slow
    interval: 1m
    input_series:
      - {series: 'corazones_table_delivery_seconds_bucket{le="0.25"}', values: 0+100x20 2090+90x20}
      - {series: 'corazones_table_delivery_seconds_bucket{le="1"}', values: 0+100x41}
      - {series: 'corazones_table_delivery_seconds_bucket{le="+Inf"}', values: 0+100x41}
    promql_expr_test:
      - {eval_time: 20m, expr: 'ALERTS{alertname="CorazonesMovesSlow", alertstate="firing"}'}
      - eval_time: 35m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesMovesSlow", alertstate="firing"})
        exp_samples: [{labels: '{severity="warning"}', value: 1}]

  - name: clocks fall behind
    interval: 1m
    input_series:
      - {series: 'corazones_table_overdue_seconds', values: 1x9 30x10}
    promql_expr_test:
      - {eval_time: 9m, expr: 'ALERTS{alertname="CorazonesClocksLate", alertstate="firing"}'}
      - eval_time: 15m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesClocksLate", alertstate="firing"})
        exp_samples: [{labels: '{severity="critical"}', value: 1}]

  - name: a failover loses moves
    interval: 1m
    input_series:
      - {series: 'corazones_table_rewinds_total', values: 0x9 3x10}
    promql_expr_test:
      - {eval_time: 9m, expr: 'ALERTS{alertname="CorazonesGamesRewound", alertstate="firing"}'}
      - eval_time: 11m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesGamesRewound", alertstate="firing"})
        exp_samples: [{labels: '{severity="warning"}', value: 1}]

  - name: rating stays down
    interval: 1m
    input_series:
      - {series: 'corazones_table_outbox_age_seconds', values: 0x9 0+60x20}
    promql_expr_test:
      - {eval_time: 12m, expr: 'ALERTS{alertname="CorazonesResultsLate", alertstate="firing"}'}
      - eval_time: 20m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesResultsLate", alertstate="firing"})
        exp_samples: [{labels: '{severity="warning"}', value: 1}]

  - name: a refused result
    interval: 1m
    input_series:
      - {series: 'corazones_table_results_set_aside', values: 0x9 1x10}
    promql_expr_test:
      - {eval_time: 9m, expr: 'ALERTS{alertname="CorazonesResultSetAside", alertstate="firing"}'}
      - eval_time: 16m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesResultSetAside", alertstate="firing"})
        exp_samples: [{labels: '{severity="warning"}', value: 1}]

  - name: a round cannot be seated, after a club replica was replaced
    interval: 1m
    input_series:
      - {series: 'corazones_tournament_overdue_seconds', values: 0 40 5x7 60+60x10}
    promql_expr_test:
      - {eval_time: 9m, expr: 'ALERTS{alertname="CorazonesTournamentsLate", alertstate="firing"}'}
      - eval_time: 14m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesTournamentsLate", alertstate="firing"})
        exp_samples: [{labels: '{severity="critical"}', value: 1}]

  - name: a void game
    interval: 1m
    input_series:
      - {series: 'corazones_tournament_void_games_total', values: 0x9 1x10}
    promql_expr_test:
      - {eval_time: 9m, expr: 'ALERTS{alertname="CorazonesTournamentGamesVoid", alertstate="firing"}'}
      - eval_time: 11m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesTournamentGamesVoid", alertstate="firing"})
        exp_samples: [{labels: '{severity="warning"}', value: 1}]

  - name: rating does not take a duplicate round, after it took one
    interval: 1m
    input_series:
      - {series: 'corazones_tournament_results_waiting', values: 0 250 0x7 250x20}
    promql_expr_test:
      - {eval_time: 15m, expr: 'ALERTS{alertname="CorazonesDuplicateResultsLate", alertstate="firing"}'}
      - eval_time: 22m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesDuplicateResultsLate", alertstate="firing"})
        exp_samples: [{labels: '{severity="warning"}', value: 1}]

  - name: Redis goes down
    interval: 1m
    input_series:
      - {series: 'corazones_redis_duration_seconds_count{role="table"}', values: 0+1000x30}
      - {series: 'corazones_redis_errors_total{role="table"}', values: 0+1x10 1000+1000x19}
    promql_expr_test:
      - {eval_time: 10m, expr: 'ALERTS{alertname="CorazonesRedisFailing", alertstate="firing"}'}
      - eval_time: 16m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesRedisFailing", alertstate="firing"})
        exp_samples: [{labels: '{role="table", severity="critical"}', value: 1}]

  - name: PostgreSQL goes down
    interval: 1m
    input_series:
      - {series: 'corazones_account_trust_read_timestamp_seconds{instance="a"}', values: 0+60x10 600x10}
    promql_expr_test:
      - {eval_time: 10m, expr: 'ALERTS{alertname="CorazonesDatabaseUnreachable", alertstate="firing"}'}
      - eval_time: 15m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesDatabaseUnreachable", alertstate="firing"})
        exp_samples: [{labels: '{instance="a", severity="critical"}', value: 1}]

  - name: queries queue
    interval: 1m
    input_series:
      - {series: 'go_sql_wait_duration_seconds_total{job="corazones", instance="a"}', values: 0+1x20 100+100x20}
    promql_expr_test:
      - {eval_time: 20m, expr: 'ALERTS{alertname="CorazonesDatabasePoolFull", alertstate="firing"}'}
      - eval_time: 35m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesDatabasePoolFull", alertstate="firing"})
        exp_samples: [{labels: '{job="corazones", instance="a", severity="warning"}', value: 1}]

  - name: a long burst of logins, after a short one
    interval: 1m
    input_series:
      - {series: 'corazones_account_hashes_refused_total', values: 0 0 40x12 50+10x15}
    promql_expr_test:
      - {eval_time: 8m, expr: 'ALERTS{alertname="CorazonesLoginsRefused", alertstate="firing"}'}
      - eval_time: 25m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesLoginsRefused", alertstate="firing"})
        exp_samples: [{labels: '{severity="warning"}', value: 1}]

  - name: new games stay stopped
    interval: 1m
    input_series:
      - {series: 'corazones_new_games_stopped', values: 0 1x70}
    promql_expr_test:
      - {eval_time: 50m, expr: 'ALERTS{alertname="CorazonesNewGamesStopped", alertstate="firing"}'}
      - eval_time: 65m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesNewGamesStopped", alertstate="firing"})
        exp_samples: [{labels: '{severity="warning"}', value: 1}]

  - name: a disk fills
    interval: 1m
    input_series:
      - {series: 'corazones_disk_failing{instance="a"}', values: 0x9 1x10}
    promql_expr_test:
      - {eval_time: 9m, expr: 'ALERTS{alertname="CorazonesDiskFailing", alertstate="firing"}'}
      - eval_time: 11m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesDiskFailing", alertstate="firing"})
        exp_samples: [{labels: '{instance="a", severity="critical"}', value: 1}]

  - name: Redis is flushed
    interval: 1m
    input_series:
      - {series: 'corazones_store_loss{kind="redis_lost"}', values: 0x9 1x10}
      - {series: 'corazones_store_loss{kind="database_lost"}', values: 0x20}
    promql_expr_test:
      - {eval_time: 9m, expr: 'ALERTS{alertname="CorazonesStoreLostData", alertstate="firing"}'}
      - eval_time: 11m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesStoreLostData", alertstate="firing"})
        exp_samples: [{labels: '{kind="redis_lost", severity="critical"}', value: 1}]

  - name: players fill a gateway, after a flood without tokens
    interval: 1m
    input_series:
      - {series: 'corazones_gateway_limit_usage_ratio{instance="a", limit="anonymous_connections"}', values: 1x20}
      - {series: 'corazones_gateway_limit_usage_ratio{instance="a", limit="players"}', values: 0.5x9 0.95x10}
    promql_expr_test:
      - {eval_time: 9m, expr: 'ALERTS{alertname="CorazonesGatewayNearlyFull", alertstate="firing"}'}
      - eval_time: 16m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesGatewayNearlyFull", alertstate="firing"})
        exp_samples: [{labels: '{instance="a", severity="warning"}', value: 1}]

  - name: a certificate comes soon after the start, is never renewed, and expires
    interval: 1m
    input_series:
      - {series: 'corazones_certificate_life_used_ratio{instance="a"}', values: 1x2 0.7x9 0.85x9 1x9}
      - {series: 'corazones_certificate_life_used_ratio{instance="without a domain"}', values: 0x32}
    promql_expr_test:
      - {eval_time: 2m, expr: 'ALERTS{alertname=~"CorazonesCertificate.*", alertstate="firing"}'}
      - {eval_time: 12m, expr: 'ALERTS{alertname=~"CorazonesCertificate.*", alertstate="firing"}'}
      - eval_time: 20m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesCertificateExpiring", alertstate="firing"})
        exp_samples: [{labels: '{instance="a", severity="warning"}', value: 1}]
      - eval_time: 30m
        expr: sum without (alertname, alertstate) (ALERTS{alertname="CorazonesCertificateMissing", alertstate="firing"})
        exp_samples: [{labels: '{instance="a", severity="critical"}', value: 1}]
