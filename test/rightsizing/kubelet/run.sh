#!/usr/bin/env bash
# Runs mocha beside a real kubelet. Arguments go to mocha; without any, it runs every *.kubelet.ts here.
#
# A kubelet that is the machine's root sets kernel parameters for the whole machine. So root only prepares cgroups and
# a user namespace, and everything else runs in there, as a user that has no rights outside.
set -euo pipefail
cd "$(dirname "$0")/../../.."

readonly FIRST_ID=100000 ID_COUNT=65536
cgroups=()
child=

refuse() {
  echo "The kubelet tests cannot run here: $1" >&2
  exit 1
}

check_machine() {
  [ "$(uname -s)" = Linux ] || refuse "they need Linux."
  [ "$(id -u)" = 0 ] || refuse "preparing their cgroups and user namespace needs root."
  [ -e /sys/fs/cgroup/memory/memory.limit_in_bytes ] || refuse "they need cgroup v1, and are untested on cgroup v2."
  for program in unshare nsenter setpriv findmnt ip openssl node; do
    command -v "$program" >/dev/null || refuse "$program is missing. Run: apt-get install util-linux iproute2 openssl"
  done
  [ -x .tools/kubernetes/bin/kubelet ] || refuse "the kubelet is missing. Install micromamba, then run: make tools"
  unshare --user --net --mount --pid --fork true || refuse "this machine does not allow new namespaces."
  for path in "$(pwd -P)/package.json" "$(realpath "$(command -v node)")"; do
    case $path in /run/* | /var/lib/* | /var/log/*) refuse "$path would be hidden from them. Move it elsewhere." ;; esac
    setpriv --reuid $FIRST_ID --regid $FIRST_ID --clear-groups test -r "$path" ||
      refuse "they run as user $FIRST_ID, who cannot read $path. Move it to a folder that everyone may read."
  done
}

# Leaves the namespace open as descriptor 9. A process is needed only until its ids are mapped.
make_user_namespace() {
  unshare --user sleep infinity &
  child=$!
  while [ "$(readlink "/proc/$child/ns/user")" = "$(readlink /proc/self/ns/user)" ]; do sleep 0.05; done
  for map in uid_map gid_map; do
    echo "0 $FIRST_ID $ID_COUNT" >"/proc/$child/$map" || refuse "the ids from $FIRST_ID on cannot be mapped."
  done
  exec 9<"/proc/$child/ns/user"
  stop_child
}

# Below the cgroups of this process, so that their limits still hold.
make_cgroups() {
  local controllers path type mount cgroup
  while IFS=: read -r _ controllers path; do
    if [ -n "$controllers" ]; then type=(-t cgroup -O "$controllers"); else type=(-t cgroup2); fi
    mount=$(findmnt --first-only -no TARGET "${type[@]}") || continue
    cgroup=$mount${path%/}/allot-kubelet-$$
    mkdir "$cgroup" || refuse "no cgroup can be made in $mount."
    cgroups+=("$cgroup")
    if [[ $controllers == *cpuset* ]]; then
      for file in cpuset.cpus cpuset.mems; do cat "$cgroup/../$file" >"$cgroup/$file"; done
    fi
    chown -R $FIRST_ID:$FIRST_ID "$cgroup"
  done </proc/self/cgroup
}

# The child is the parent of the sandbox's first process, and the kernel ends all others together with that one.
stop_child() {
  if [ -n "$child" ]; then { kill -KILL "$child" && wait "$child"; } 2>/dev/null || true; fi
  child=
}

remove_cgroup() {
  for _ in {1..100}; do
    if find "$1" -depth -type d -delete 2>/dev/null; then return 0; fi
    sleep 0.1
  done
  echo "Could not remove the cgroup $1." >&2
  return 1
}

clean_up() {
  local status=$?
  trap '' HUP INT TERM
  stop_child
  for cgroup in "${cgroups[@]}"; do remove_cgroup "$cgroup" || status=1; done
  exit $status
}

check_machine
test/rightsizing/kubelet/fetch-runtime.sh
trap clean_up EXIT
trap 'exit 130' HUP INT TERM
make_user_namespace
make_cgroups

if [ $# = 0 ]; then set -- 'test/rightsizing/kubelet/*.kubelet.ts'; fi
(
  for cgroup in "${cgroups[@]}"; do echo $BASHPID >"$cgroup/cgroup.procs"; done
  exec unshare --cgroup --mount --propagation private test/rightsizing/kubelet/enter.sh "$@"
) &
child=$!
status=0
wait $child || status=$?
child=
exit $status
