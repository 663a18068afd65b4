#!/usr/bin/env bash
# The second stage of run.sh: still root, but with its own mounts. It ends by giving root up.
set -euo pipefail
if [ "$(readlink /proc/self/ns/mnt)" = "$(readlink "/proc/$PPID/ns/mnt")" ] || [ ! -e /proc/self/fd/9 ]; then
  echo "Start this through: make test-kubelet" >&2
  exit 1
fi

# Mounted again, each hierarchy shows only the cgroup that was made for this run.
mounts=$(findmnt -rn -t cgroup,cgroup2 -o TARGET,FSTYPE,FS-OPTIONS)
while read -r target type options; do
  umount "$target"
  mount -t "$type" -o "$options" "$type" "$target"
done <<<"$mounts"

# No proxy or credential of the caller's is of use in there.
exec env -i PATH="$PWD/.tools/runtime/usr/bin:$PWD/.tools/runtime/usr/sbin:$PATH" CI=true \
  nsenter --user=/proc/self/fd/9 \
  unshare --net --mount --uts --ipc --pid --fork --mount-proc --kill-child test/rightsizing/kubelet/inside.sh "$@"
