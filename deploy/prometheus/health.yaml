# Whether Headroom itself can see and tell. Load this in every set-up; it expects the job "headroom".
groups:
  - name: headroom-health
    rules:
      - alert: HeadroomDown
        expr: up{job="headroom"} == 0 or headroom_ready == 0 or absent(up{job="headroom"})
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Headroom is down or not ready, so denials and storms are going unseen.
      - alert: HeadroomHasNoAuditSource
        expr: max(headroom_audit_sources) == 0
        for: 30m
        labels: {severity: info}
        annotations:
          summary: Headroom gets no audit entries. Events stop counting at about 25, so retry storms may go unseen.
      - alert: HeadroomSourceFailing
        expr: headroom_source_up == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Headroom cannot read {{ $labels.source }}. Its log has the cause.
      - alert: HeadroomLagging
        expr: headroom_lag_records > 10000
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Headroom's answers and alerts are {{ $value }} facts behind.
      - alert: HeadroomCannotDeliverAlerts
        expr: sum without (outcome) (increase(headroom_alert_deliveries_total{outcome!="delivered"}[5m])) > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: Headroom cannot deliver alerts to {{ $labels.receiver }}.
      - alert: HeadroomSetsRecordsAside
        expr: increase(headroom_dead_letters_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Headroom has moved unreadable records to its dead-letter topic.
