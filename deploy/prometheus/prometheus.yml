# For the Compose file. The rules and the dashboard need only the labels job="corazones" and role.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: corazones
    dns_sd_configs:
      - {names: [account, lobby, table, rating, club, gateway], type: A, port: 9464, refresh_interval: 15s}
    relabel_configs:
      - {source_labels: [__meta_dns_name], target_label: role}
