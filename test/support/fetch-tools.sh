#!/usr/bin/env bash
# Unpacks Debian's Prometheus and VictoriaMetrics into .tools. Installing them would need root and start services.
# Where that is not possible, the suites that need one say so and are skipped, or fail when CI=true.
set -u
cd "$(dirname "$0")/../.."
mkdir -p .tools/bin

for program in prometheus victoria-metrics; do
  if [ -x ".tools/bin/$program" ] || command -v "$program" >/dev/null || ! command -v apt-get >/dev/null; then continue; fi
  work=$(mktemp -d)
  if (cd "$work" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$program" && dpkg -x ./*.deb unpacked); then
    mv "$work/unpacked/usr/bin/$program" .tools/bin/
  else
    echo "Could not fetch $program. Try apt-get update first." >&2
  fi
  rm -rf "$work"
done
