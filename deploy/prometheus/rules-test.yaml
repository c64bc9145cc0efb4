# promtool test rules deploy/prometheus/rules-test.yaml
rule_files: [health.yaml, harm.yaml]
tests:
  - name: a short restart is not an outage
    interval: 1m
    input_series:
      - {series: 'up{job="headroom"}', values: '1 0 0 1 0x10'}
    alert_rule_test:
      - {eval_time: 3m, alertname: HeadroomDown, exp_alerts: []}
      - eval_time: 10m
        alertname: HeadroomDown
        exp_alerts:
          - exp_labels: {severity: warning, job: headroom}
            exp_annotations:
              summary: Headroom is down or not ready, so denials and storms are going unseen.
  - name: one instance with an audit source is enough
    interval: 1m
    input_series:
      - {series: 'headroom_audit_sources{instance="a"}', values: '0x90'}
      - {series: 'headroom_audit_sources{instance="b"}', values: '1x40 0x50'}
    alert_rule_test:
      - {eval_time: 40m, alertname: HeadroomHasNoAuditSource, exp_alerts: []}
      - eval_time: 80m
        alertname: HeadroomHasNoAuditSource
        exp_alerts:
          - exp_labels: {severity: info}
            exp_annotations:
              summary: Headroom gets no audit entries. Events stop counting at about 25, so retry storms may go unseen.
  - name: a source that keeps failing
    interval: 1m
    input_series:
      - {series: 'headroom_source_up{source="watch/pods"}', values: '0x20'}
    alert_rule_test:
      - {eval_time: 5m, alertname: HeadroomSourceFailing, exp_alerts: []}
      - eval_time: 11m
        alertname: HeadroomSourceFailing
        exp_alerts:
          - exp_labels: {severity: warning, source: watch/pods}
            exp_annotations:
              summary: Headroom cannot read watch/pods. Its log has the cause.
  - name: lag that lasts
    interval: 1m
    input_series:
      - {series: 'headroom_lag_records', values: '20000x20'}
    alert_rule_test:
      - {eval_time: 5m, alertname: HeadroomLagging, exp_alerts: []}
      - eval_time: 11m
        alertname: HeadroomLagging
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Headroom's answers and alerts are 20000 facts behind.
  - name: deliveries that fail
    interval: 1m
    input_series:
      - {series: 'headroom_alert_deliveries_total{receiver="pager",outcome="delivered"}', values: '0+1x20'}
      - {series: 'headroom_alert_deliveries_total{receiver="pager",outcome="failed"}', values: '0x10 4+4x10'}
    alert_rule_test:
      - {eval_time: 10m, alertname: HeadroomCannotDeliverAlerts, exp_alerts: []}
      - eval_time: 16m
        alertname: HeadroomCannotDeliverAlerts
        exp_alerts:
          - exp_labels: {severity: warning, receiver: pager}
            exp_annotations:
              summary: Headroom cannot deliver alerts to pager.
  - name: a new dead letter
    interval: 1m
    input_series:
      - {series: 'headroom_dead_letters_total', values: '3x10 4x10'}
    alert_rule_test:
      - {eval_time: 9m, alertname: HeadroomSetsRecordsAside, exp_alerts: []}
      - eval_time: 12m
        alertname: HeadroomSetsRecordsAside
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Headroom has moved unreadable records to its dead-letter topic.
  - name: a retry storm
    interval: 1m
    input_series:
      - {series: 'headroom_storms{cluster="default",namespace="ci",kind="churn"}', values: '1x9'}
      - {series: 'headroom_storms{cluster="default",namespace="ci",kind="retry"}', values: '_x5 1x4'}
    alert_rule_test:
      - {eval_time: 2m, alertname: HeadroomRetryStorm, exp_alerts: []}
      - eval_time: 6m
        alertname: HeadroomRetryStorm
        exp_alerts:
          - exp_labels: {severity: critical, cluster: default, namespace: ci}
            exp_annotations:
              summary: A controller in ci is retrying denied requests without backing off.
  - name: churn
    interval: 1m
    input_series:
      - {series: 'headroom_storms{cluster="default",namespace="ci",kind="churn"}', values: '_x5 1x4'}
    alert_rule_test:
      - {eval_time: 2m, alertname: HeadroomPodChurn, exp_alerts: []}
      - eval_time: 6m
        alertname: HeadroomPodChurn
        exp_alerts:
          - exp_labels: {severity: critical, cluster: default, namespace: ci}
            exp_annotations:
              summary: A workload in ci is making pods that die at once.
  - name: a blocked workload
    interval: 1m
    input_series:
      - {series: 'headroom_blocked_workloads{cluster="default",namespace="ci"}', values: '_x5 2x4'}
    alert_rule_test:
      - {eval_time: 2m, alertname: HeadroomWorkloadBlocked, exp_alerts: []}
      - eval_time: 6m
        alertname: HeadroomWorkloadBlocked
        exp_alerts:
          - exp_labels: {severity: warning, cluster: default, namespace: ci}
            exp_annotations:
              summary: A quota or LimitRange in ci keeps refusing a workload.
