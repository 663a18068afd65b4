# Generated from deploy/monitoring/hub-alerts.yaml. Do not edit.
# Every replica reports the same about the fleet, so those series are taken with max or min.
groups:
  - name: allot-hub
    rules:
      - alert: AllotHubMissing
        expr: absent(allot_metrics_part_up)
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: No Allot hub is being scraped.
          description:
            Without one, no device is granted and agents get no new advice. Check its pods, its log and the scraper's
            token.

      - alert: AllotHubCannotReadDatabase
        expr: max by (instance) (allot_metrics_part_up) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The hub {{ $labels.instance }} cannot read its database.
          description: Check PostgreSQL and its disk. The hub recovers by itself once the database is back.

      - alert: AllotHubFailsRequests
        expr: |
          sum(rate(allot_http_request_duration_seconds_count{status=~"5.."}[5m]))
            / sum(rate(allot_http_request_duration_seconds_count[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The hub fails {{ $value | humanizePercentage }} of its requests.
          description: Its log has the causes, under "request failed".

      - alert: AllotRunsFailing
        expr: max by (cluster) (allot_cluster_last_run_succeeded) == 0
        for: 2h
        labels: { severity: warning }
        annotations:
          summary: The recommendations for {{ $labels.cluster }} are getting old.
          description: 'Its runs fail. Run: allot doctor {{ $labels.cluster }}'

      - alert: AllotAgentSilent
        expr: time() - max by (cluster) (allot_cluster_agent_last_seen_timestamp_seconds) > 900
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The agent of {{ $labels.cluster }} has not reported for {{ $value | humanizeDuration }}.
          description: Check its pods, its token and its way to the hub.

      - alert: AllotSavingsNotComputed
        expr: time() - max by (cluster) (allot_cluster_realized_through_timestamp_seconds) > 7200
        for: 1h
        labels: { severity: info }
        annotations:
          summary: The realized savings of {{ $labels.cluster }} are behind.
          description: The hub's log has the cause.

      - alert: AllotNotificationsFailing
        expr: max(increase(kerf_notification_deliveries_total{status="failed"}[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: The hub has given up on a notification.
          description: The console lists the deliveries, with each receiver's answer.

      - alert: AllotLongWaitForDevices
        expr: max by (namespace) (allot_lease_longest_wait_seconds) > 3600
        for: 5m
        labels: { severity: info }
        annotations:
          summary: A lease in {{ $labels.namespace }} has waited for {{ $value | humanizeDuration }}.
          description: 'To see what it waits for, run: allot lease list -n {{ $labels.namespace }}'

      - alert: AllotTenantsFailed
        expr: max by (cluster) (allot_tenants{phase="Failed"}) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Tenants in {{ $labels.cluster }} have failed.
          description: 'To see which, run: allot tenant list'
