#!/usr/bin/env bash
# The last stage of run.sh, and the first process of the sandbox. The checkout is read-only to its user.
set -euo pipefail
if [ $$ != 1 ]; then
  echo "Start this through: make test-kubelet" >&2
  exit 1
fi
exec 9<&-

# The kubelet refuses a loopback address as the node's. This one exists only in this network namespace.
export NODE_IP=10.99.0.1
ip link set lo up
ip address add $NODE_IP/32 dev lo

for folder in /run /var/lib /var/log; do mount -t tmpfs tmpfs $folder; done
mount --make-rshared /
export HOME=/run/home TMPDIR=/run/tmp
mkdir $HOME $TMPDIR

# Not `exec`: this shell stays to reap the processes that containerd leaves to their own devices.
node_modules/.bin/mocha --timeout 300000 "$@"
