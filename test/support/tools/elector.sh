# Builds test/coordination/elector, which runs client-go's leader election.
source=test/coordination/elector
if [ -x .tools/bin/elector ] && [ -z "$(find "$source" -type f -newer .tools/bin/elector)" ]; then exit; fi

# client-go brings 700 packages. Without optimization and debugging data they compile sooner.
if ! CGO_ENABLED=0 go build -C "$source" -o "$PWD/.tools/bin/elector" -buildvcs=false \
  -gcflags='all=-N -l -dwarf=false' -ldflags='-s -w'; then
  echo "Could not build $source. It needs Go 1.26 or later." >&2
fi
