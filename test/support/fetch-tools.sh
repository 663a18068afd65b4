#!/usr/bin/env bash
# Unpacks Debian's Prometheus and VictoriaMetrics into .tools. Installing them would need root and start services.
# The Kubernetes control plane, which Debian lacks, comes from conda-forge, and moto, which plays AWS, from PyPI.
# Where a program cannot be had, the suites that need it say so and are skipped, or fail when CI=true.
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

if [ ! -x .tools/bin/moto_server ]; then
  # A virtual environment remembers its path, so it gets the real one.
  moto="$(cd .tools && pwd -P)/moto"
  if python3 -m venv --clear "$moto" && "$moto/bin/pip" install --quiet 'moto[ec2,s3]==5.2.7' flask flask-cors; then
    ln -sf ../moto/bin/moto_server .tools/bin/
  else
    echo "Could not fetch moto. It needs Python 3 with its venv module." >&2
  fi
fi

control_plane=(etcd kube-apiserver kube-controller-manager kube-scheduler kubectl)
missing=false
for program in "${control_plane[@]}"; do [ -x ".tools/bin/$program" ] || missing=true; done
if ! $missing; then exit; fi

if ! command -v micromamba >/dev/null; then
  echo "The Kubernetes tests need micromamba, to fetch a control plane from conda-forge. Install it as" >&2
  echo "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html says, then run: make tools" >&2
elif micromamba create --quiet --yes --prefix "$PWD/.tools/kubernetes" --override-channels --channel conda-forge \
  kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd; then
  for program in "${control_plane[@]}"; do ln -sf "../kubernetes/bin/$program" .tools/bin/; done
else
  echo "Could not fetch the Kubernetes control plane from conda-forge." >&2
fi
