# For "promtool test rules". Each alert fires for its fault, and stays quiet for a healthy twin.
rule_files:
  - ../../packaging/monitoring/alerts.yml
evaluation_interval: 1m
tests:
  - name: the first error of an old process fires, and ends ten minutes later
    interval: 1m
    input_series:
      - {series: 'rdmascope_start_time_seconds{job="rdmascope", instance="a"}', values: -86400x40}
      - {series: 'rdmascope_findings_total{job="rdmascope", instance="a", id="no-response", severity="error"}', values: 0x9 1x30}
      - {series: 'rdmascope_findings_total{job="rdmascope", instance="a", id="capture-loss", severity="info"}', values: 0+1x40}
    alert_rule_test:
      - {eval_time: 9m, alertname: RdmaError}
      - eval_time: 10m
        alertname: RdmaError
        exp_alerts:
          - exp_labels: {job: rdmascope, instance: a, id: no-response, severity: critical}
            exp_annotations:
              summary: a saw no-response.
              description: "'journalctl -u rdmascope' on that host gives the cause and names the saved capture. 'rdmascope explain no-response' says what to do."
      - {eval_time: 10m, alertname: RdmaWarning}
      - {eval_time: 21m, alertname: RdmaError}

  - name: a fault before the first scrape fires, also after a restart that hides the counter's reset
    interval: 1m
    input_series:
      - {series: 'rdmascope_start_time_seconds{job="rdmascope", instance="a"}', values: 0x19 1200x20}
      - {series: 'rdmascope_findings_total{job="rdmascope", instance="a", id="packet-loss", severity="warning"}', values: 1x40}
      - {series: 'rdmascope_findings_total{job="rdmascope", instance="a", id="no-response", severity="error"}', values: 1x40}
    promql_expr_test:
      - {expr: &firing 'count by (alertname, instance) (ALERTS{alertstate="firing"})', eval_time: 0m, exp_samples: &both [
          {labels: '{alertname="RdmaWarning", instance="a"}', value: 1}, {labels: '{alertname="RdmaError", instance="a"}', value: 1}]}
      - {expr: *firing, eval_time: 15m}
      - {expr: *firing, eval_time: 20m, exp_samples: *both}

  - name: an old fault does not fire again after a gap in the scrapes
    interval: 1m
    input_series:
      - {series: 'rdmascope_start_time_seconds{job="rdmascope", instance="a"}', values: -86400x9 _x20 -86400x10}
      - {series: 'rdmascope_findings_total{job="rdmascope", instance="a", id="no-response", severity="error"}', values: 3x9 _x20 3x10}
    promql_expr_test:
      - {expr: *firing, eval_time: 32m}

  - name: its own troubles
    interval: 1m
    input_series:
      - {series: 'up{job="rdmascope", instance="down"}', values: 0x80}
      - {series: 'up{job="node", instance="not-ours"}', values: 0x80}
      - {series: 'rdmascope_capturing{job="rdmascope", instance="away"}', values: 0x80}
      - {series: 'rdmascope_capturing{job="rdmascope", instance="blind"}', values: 1x80}
      - {series: 'rdmascope_captured_packets_total{job="rdmascope", instance="dropping"}', values: 0+10000x80}
      - {series: 'rdmascope_dropped_packets_total{job="rdmascope", instance="dropping"}', values: 0+20x80}
      - {series: 'rdmascope_lag_seconds{job="rdmascope", instance="slow"}', values: 31x80}
      - {series: 'rdmascope_budget_reached_total{job="rdmascope", instance="full", budget="keys"}', values: 0x69 1x10}
      - {series: 'rdmascope_missed_total{job="rdmascope", instance="no-disk", what="saves"}', values: 0x69 1x10}
      - {series: 'up{job="rdmascope", instance="well"}', values: 1x73 0 1x5}
      - {series: 'rdmascope_capturing{job="rdmascope", instance="well"}', values: 1x73 0 1x5}
      - {series: 'rdmascope_packets_total{job="rdmascope", instance="well", from="x", to="y"}', values: 0+10000x80}
      - {series: 'rdmascope_packets_total{job="rdmascope", instance="well", from="x", to="z"}', values: 5x80}
      - {series: 'rdmascope_captured_packets_total{job="rdmascope", instance="well"}', values: 0+10000x80}
      - {series: 'rdmascope_dropped_packets_total{job="rdmascope", instance="well"}', values: 0+5x80}
      - {series: 'rdmascope_lag_seconds{job="rdmascope", instance="well"}', values: 0x71 60x2 0x5}
      - {series: 'rdmascope_budget_reached_total{job="rdmascope", instance="well", budget="keys"}', values: 4x80}
      - {series: 'rdmascope_missed_total{job="rdmascope", instance="well", what="saves"}', values: 4x80}
    promql_expr_test:
      - expr: *firing
        eval_time: 74m
        exp_samples:
          - {labels: '{alertname="RdmascopeDown", instance="down"}', value: 1}
          - {labels: '{alertname="RdmascopeNotCapturing", instance="away"}', value: 1}
          - {labels: '{alertname="RdmascopeSeesNoRdma", instance="blind"}', value: 1}
          - {labels: '{alertname="RdmascopeDropsPackets", instance="dropping"}', value: 1}
          - {labels: '{alertname="RdmascopeLags", instance="slow"}', value: 1}
          - {labels: '{alertname="RdmascopeBudgetReached", instance="full"}', value: 1}
          - {labels: '{alertname="RdmascopeMissedOutput", instance="no-disk"}', value: 1}
