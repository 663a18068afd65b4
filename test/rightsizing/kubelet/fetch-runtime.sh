#!/usr/bin/env bash
# Unpacks Debian's container runtime into .tools/runtime. Installing it would start a service on the machine.
set -euo pipefail
cd "$(dirname "$0")/../../.."
if [ -d .tools/runtime ]; then exit; fi

packages=(containerd runc containernetworking-plugins busybox-static)
work=$(mktemp -d .tools/runtime.XXXXXX)
trap 'rm -rf "$work"' EXIT
if ! (cd "$work" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "${packages[@]}"); then
  echo "Could not fetch ${packages[*]}. This needs Debian's apt-get; try apt-get update first." >&2
  exit 1
fi
for package in "$work"/*.deb; do dpkg -x "$package" "$work/unpacked"; done
mv "$work/unpacked" .tools/runtime
