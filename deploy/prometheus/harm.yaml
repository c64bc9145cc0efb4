# Only for a Headroom without --alertmanager, or each incident pages twice.
# Headroom's own alerts are faster, and name the workload, cause and fix.
groups:
  - name: headroom-harm
    rules:
      - alert: HeadroomRetryStorm
        expr: sum by (cluster, namespace) (headroom_storms{kind="retry"}) > 0
        labels: {severity: critical}
        annotations:
          summary: A controller in {{ $labels.namespace }} is retrying denied requests without backing off.
      - alert: HeadroomPodChurn
        expr: sum by (cluster, namespace) (headroom_storms{kind="churn"}) > 0
        labels: {severity: critical}
        annotations:
          summary: A workload in {{ $labels.namespace }} is making pods that die at once.
      - alert: HeadroomWorkloadBlocked
        expr: sum by (cluster, namespace) (headroom_blocked_workloads) > 0
        labels: {severity: warning}
        annotations:
          summary: A quota or LimitRange in {{ $labels.namespace }} keeps refusing a workload.
