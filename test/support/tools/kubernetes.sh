# The Kubernetes control plane, which Debian lacks, from conda-forge.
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
