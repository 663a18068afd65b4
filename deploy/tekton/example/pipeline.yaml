# Leases a board, switches it on, and gives it back however that goes.
apiVersion: tekton.dev/v1
kind: Pipeline
metadata:
  name: power-on
spec:
  params:
    - { name: exporter-labels, type: array, default: [board=mock] }
  workspaces:
    - name: jumpstarter-client-secret
  tasks:
    - name: lease
      taskRef: { name: jumpstarter-get-lease }
      params:
        - { name: exporter-labels, value: ['$(params.exporter-labels[*])'] }
        - { name: timeout, value: '1200' }
        - { name: lease-duration, value: '00:30:00' }
      workspaces:
        - name: jumpstarter-client-secret
    - name: test
      params:
        - { name: jmp-lease-id, value: $(tasks.lease.results.jmp-lease-id) }
      workspaces:
        - name: jumpstarter-client-secret
      taskSpec:
        params:
          - { name: jmp-lease-id, type: string }
        workspaces:
          - name: jumpstarter-client-secret
        steps:
          - name: power-on
            image: quay.io/jumpstarter-dev/jumpstarter:latest
            env:
              - { name: JMP_LEASE, value: $(params.jmp-lease-id) }
              - { name: CLIENTS, value: $(workspaces.jumpstarter-client-secret.path) }
            script: |
              #!/usr/bin/env bash
              exec jmp shell --client-config "$CLIENTS/default.yaml" -- j power on
  finally:
    - name: release
      taskRef: { name: jumpstarter-release-lease }
      params:
        - { name: jmp-lease-id, value: $(tasks.lease.results.jmp-lease-id) }
      workspaces:
        - name: jumpstarter-client-secret
