apiVersion: tekton.dev/v1
kind: Task
metadata:
  name: jumpstarter-release-lease
  annotations:
    tekton.dev/platforms: linux/amd64,linux/arm64
spec:
  description: Gives a device back. It also passes for a lease that has ended already, so it suits a finally task.
  params:
    - name: jmp-lease-id
      type: string
      description: The name of the lease.
    - name: timeout
      type: string
      description: For how many seconds to keep trying while the hub cannot be reached.
      default: '120'
    - name: client-name
      type: string
      description: The client. The workspace has its ClientConfig under the key <client-name>.yaml.
      default: default
    - name: client-config
      type: string
      description: The text of a ClientConfig, in place of the workspace. Whoever can read the run can read its token.
      default: ''
    - name: image
      type: string
      description: An image with jmp, bash and coreutils.
      default: quay.io/jumpstarter-dev/jumpstarter:latest
  workspaces:
    - name: jumpstarter-client-secret
      description: A Secret that holds the ClientConfig.
      optional: true
      readOnly: true
  steps:
    - name: release-lease
      image: $(params.image)
      # Tekton pastes parameters into a script as they are, so they come as variables.
      env:
        - { name: LEASE, value: $(params.jmp-lease-id) }
        - { name: TIMEOUT, value: $(params.timeout) }
        - { name: CLIENT_NAME, value: $(params.client-name) }
        - { name: CLIENT_CONFIG, value: $(params.client-config) }
        - { name: CLIENTS, value: $(workspaces.jumpstarter-client-secret.path) }
      script: |
        #!/usr/bin/env bash
        set -euo pipefail
        fail() { echo "error: $*" >&2; exit 1; }

        [[ $TIMEOUT =~ ^[0-9]{1,9}$ ]] || fail "timeout must be a whole number of seconds."
        # The user that the step runs as may have no home to write to.
        JMP_CLIENT_CONFIG_HOME=$(mktemp -d)
        export JMP_CLIENT_CONFIG_HOME
        if [[ -n $CLIENT_CONFIG ]]; then
          config=$JMP_CLIENT_CONFIG_HOME/client.yaml
          printf '%s\n' "$CLIENT_CONFIG" >"$config"
        else
          config=$CLIENTS/$CLIENT_NAME.yaml
          [[ -n $CLIENTS ]] || fail "Bind the workspace jumpstarter-client-secret, or give client-config."
          [[ -f $config ]] || fail "The workspace has no $CLIENT_NAME.yaml. Check client-name and the Secret's keys."
        fi
        call() { timeout --foreground 60 jmp "$1" "$2" --client-config="$config" "${@:3}"; }

        [[ -n $LEASE ]] || fail "jmp-lease-id is empty."
        # Allot answers the release of a lease that has ended with success, so every refusal is a real error.
        until reply=$(call delete leases -- "$LEASE" 2>&1); do
          # That is how jmp reports a hub that it cannot reach. A call that ran out of time has printed nothing.
          [[ $reply == *'grpc error: '* || -z $reply ]] || fail "$reply"
          ((SECONDS < 10#$TIMEOUT)) || fail "The lease $LEASE was not released within $TIMEOUT seconds. $reply"
          echo "Still trying. $reply"
          sleep 2
        done
        echo "The lease $LEASE has ended."
