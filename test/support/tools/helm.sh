# Helm, which Debian lacks, from conda-forge.
if [ -x .tools/bin/helm ]; then exit; fi

if ! command -v micromamba >/dev/null; then
  echo "The tenant tests need micromamba, to fetch Helm from conda-forge." >&2
elif micromamba create --quiet --yes --prefix "$PWD/.tools/helm" --override-channels --channel conda-forge \
  'kubernetes-helm=4'; then
  ln -sf ../helm/bin/helm .tools/bin/
else
  echo "Could not fetch Helm from conda-forge." >&2
fi
