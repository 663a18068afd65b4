# Generated from deploy/monitoring/agent-alerts.yaml. Do not edit.
groups:
  - name: allot-agent
    rules:
      - alert: AllotAgentHasNoLeader
        expr: max without (instance, pod) (allot_agent_part_leader and allot_agent_part_running == 1) == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: No replica of the agent runs the {{ $labels.part }} controller.
          description: Check that it may read and write its Lease in the agent's namespace.

      - alert: AllotAgentCachesStale
        expr:
          min without (part) (allot_agent_part_caches_current) == 0 or max without (part) (allot_agent_part_running) ==
          0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The agent {{ $labels.instance }} has lost track of its cluster.
          description: Check its log and the API server.

      - alert: AllotAgentCannotReachHub
        expr: allot_agent_part_hub_reachable{part="rightsizing"} == 0 and allot_agent_part_leader == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The agent {{ $labels.instance }} cannot reach its hub.
          description: It still watches and rolls back its changes. Check its token and its way to the hub.
