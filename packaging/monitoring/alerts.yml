# Prometheus' alert rules for "rdmascope watch --metrics". docs/metrics.md explains them.
groups:
  - name: rdma
    rules:
      # increase() cannot see what was counted before the first scrape. The second half covers that:
      # whatever a process under 10 minutes old has counted is under 10 minutes old.
      - alert: RdmaError
        expr: |
          increase(rdmascope_findings_total{severity="error"}[10m]) > 0
          or (rdmascope_findings_total{severity="error"} > 0 and on (job, instance) time() - rdmascope_start_time_seconds < 600)
        labels:
          severity: critical
        annotations: &finding
          summary: "{{ $labels.instance }} saw {{ $labels.id }}."
          description: "'journalctl -u rdmascope' on that host gives the cause and names the saved capture. 'rdmascope explain {{ $labels.id }}' says what to do."
      - alert: RdmaWarning
        expr: |
          increase(rdmascope_findings_total{severity="warning"}[10m]) > 0
          or (rdmascope_findings_total{severity="warning"} > 0 and on (job, instance) time() - rdmascope_start_time_seconds < 600)
        labels:
          severity: warning
        annotations: *finding

  # While one of these fires, the silence of the rules above proves little.
  - name: rdmascope
    rules:
      - alert: RdmascopeDown
        expr: up{job="rdmascope"} == 0
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "rdmascope on {{ $labels.instance }} does not answer."
          description: "'systemctl status rdmascope' on that host says whether it runs."
      - alert: RdmascopeNotCapturing
        expr: rdmascope_capturing == 0
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "rdmascope on {{ $labels.instance }} is not capturing."
          description: "Its device is down or gone, or the capture failed. 'journalctl -u rdmascope' on that host gives the reason."
      - alert: RdmascopeSeesNoRdma
        expr: rdmascope_capturing == 1 unless on (job, instance) rate(rdmascope_packets_total[10m]) > 0
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: "rdmascope on {{ $labels.instance }} has seen no RDMA for an hour."
          description: "An adapter's network interface shows none of its RDMA. 'rdmascope -D' lists the devices that do."
      - alert: RdmascopeDropsPackets
        expr: rate(rdmascope_dropped_packets_total[5m]) > 0.001 * rate(rdmascope_captured_packets_total[5m])
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "rdmascope on {{ $labels.instance }} drops more than one packet in a thousand."
          description: "Raise -B, keep less of each packet with -s, or capture fewer with -f."
      - alert: RdmascopeLags
        expr: rdmascope_lag_seconds > 30
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "rdmascope on {{ $labels.instance }} is more than 30 seconds behind the capture."
          description: "Findings come that much later. Give it more processor time, or capture fewer packets with -f."
      - alert: RdmascopeBudgetReached
        expr: increase(rdmascope_budget_reached_total[10m]) > 0
        labels:
          severity: warning
        annotations:
          summary: "rdmascope on {{ $labels.instance }} gave up state to stay within its budget {{ $labels.budget }}."
          description: "Some connections are only partly analysed. If the use is below the limit, the heap is full; raise -Xmx in JAVA_OPTS."
      - alert: RdmascopeMissedOutput
        expr: increase(rdmascope_missed_total[10m]) > 0
        labels:
          severity: warning
        annotations:
          summary: "rdmascope on {{ $labels.instance }} missed some {{ $labels.what }}."
          description: "Lines are missed when their reader is slow, and saves when the disk is full or cannot be written."
