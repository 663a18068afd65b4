apiVersion: tekton.dev/v1
kind: Task
metadata:
  name: jumpstarter-get-lease
  annotations:
    tekton.dev/platforms: linux/amd64,linux/arm64
spec:
  description: >-
    Waits for a device with the given labels, and returns the lease's name. It fails if none can be had, and withdraws
    its request when it times out or is stopped.
  params:
    - name: exporter-labels
      type: array
      description: What the exporter must have, each as key=value.
    - name: timeout
      type: string
      description: For how many seconds to wait for a device.
      default: '3600'
    - name: lease-duration
      type: string
      description: For how long to hold the device, as HH:MM:SS.
      default: '02:00:00'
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
  results:
    - name: jmp-lease-id
      type: string
      description: The name of the lease.
  steps:
    - name: get-lease
      image: $(params.image)
      # Tekton pastes parameters into a script as they are, so they come as arguments and variables.
      args: ['$(params.exporter-labels[*])']
      env:
        - { name: LEASE_DURATION, value: $(params.lease-duration) }
        - { name: TIMEOUT, value: $(params.timeout) }
        - { name: CLIENT_NAME, value: $(params.client-name) }
        - { name: CLIENT_CONFIG, value: $(params.client-config) }
        - { name: CLIENTS, value: $(workspaces.jumpstarter-client-secret.path) }
        - { name: RESULT, value: $(results.jmp-lease-id.path) }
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

        (($# > 0)) || fail "exporter-labels needs at least one key=value."
        # The name is chosen here, so that the request can be withdrawn even if its answer never comes.
        read -r lease </proc/sys/kernel/random/uuid

        withdraw() {
          # A subshell that gets the signal just as it starts runs this trap too.
          ((BASHPID == main)) || return 0
          trap '' INT TERM
          if [[ ! -e $RESULT ]]; then
            call delete leases "$lease" &>/dev/null || true
            return
          fi
          for pause in 0 2 5; do
            sleep "$pause"
            if call delete leases "$lease" >/dev/null; then
              rm "$RESULT"
              echo "The request is withdrawn." >&2
              return
            fi
          done
          echo "Could not withdraw the request. Run: jmp delete leases $lease" >&2
        }
        main=$BASHPID
        trap withdraw EXIT
        trap 'exit 130' INT
        trap 'exit 143' TERM

        # The last condition says where a lease stands, and jmp prints each of its fields on a line.
        read_condition() {
          local line field='^ *"(type|status|message)": "(.*)",?$'
          condition=([type]='' [status]='' [message]='')
          while IFS= read -r line; do
            if [[ $line =~ $field ]]; then condition[${BASH_REMATCH[1]}]=${BASH_REMATCH[2]}; fi
          done <<<"$1"
        }
        declare -A condition

        reply=$(call create lease "${@/#/--selector=}" --duration="$LEASE_DURATION" \
          --lease-id="$lease" --tag="tekton-request=$lease" --output=json)
        # Written before the grant, so that a finally task can clean up after a step that was killed.
        printf %s "$lease" >"$RESULT"
        echo "Asked for the lease $lease."

        said=''
        while true; do
          read_condition "$reply"
          news=${condition[message]:-$reply}
          case ${condition[type]}=${condition[status]} in
            Ready=True) break ;;
            Ready=False | Unsatisfiable=True | Invalid=True)
              trap - EXIT
              rm "$RESULT"
              fail "No lease: $news"
              ;;
          esac
          # Any other error is taken for an outage, through which the lease keeps its place.
          if [[ $reply =~ StatusCode\.(UNAUTHENTICATED|PERMISSION_DENIED|NOT_FOUND) ]]; then fail "$reply"; fi
          [[ $news == "$said" ]] || echo "$news"
          said=$news
          ((SECONDS < 10#$TIMEOUT)) || fail "No lease: no exporter came free within $TIMEOUT seconds."
          # In the background, so that a signal is handled at once.
          sleep $((SECONDS < 30 ? 2 : 5)) &
          wait $!
          reply=$(call get leases --all --tag-filter="tekton-request=$lease" --output=json 2>&1) || true
        done
        trap - EXIT
        echo "$news"
