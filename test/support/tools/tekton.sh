# Tekton's CRDs, from its Go module, to check the tasks in deploy/tekton against.
if [ -d .tools/tekton-crds ]; then exit; fi

work="$(cd .tools && pwd -P)/tekton-crds.part"
module=github.com/tektoncd/pipeline@v1.6.0
rm -rf "$work"
mkdir -p "$work/crds"
if (cd "$work" && GOMODCACHE="$work/modules" go mod download -modcacherw "$module") &&
  cp "$work/modules/$module"/config/300-crds/300-{task,pipeline}.yaml "$work/crds"; then
  mv "$work/crds" .tools/tekton-crds
else
  echo "Could not fetch Tekton's CRDs. That needs Go." >&2
fi
rm -rf "$work"
