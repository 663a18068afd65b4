# oasdiff, built from its Go module.
if [ -x .tools/bin/oasdiff ]; then exit; fi

if ! GOBIN="$(cd .tools/bin && pwd -P)" go install github.com/oasdiff/oasdiff@v1.39.0; then
  echo "Could not build oasdiff. That needs Go." >&2
  exit 1
fi
