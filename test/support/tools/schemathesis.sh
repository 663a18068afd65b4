# Schemathesis, from PyPI. What draws its inputs is pinned too: another version would draw other inputs from the same seed.
if [ -x .tools/bin/schemathesis ]; then exit; fi

# A virtual environment remembers its path, so it gets the real one.
venv="$(cd .tools && pwd -P)/schemathesis"
if python3 -m venv --clear "$venv" && "$venv/bin/pip" install --quiet --no-compile schemathesis==4.32.5 hypothesis==6.177.3 jsonschema_rs==0.60.3; then
  ln -sf ../schemathesis/bin/schemathesis .tools/bin/
else
  echo "Could not fetch Schemathesis. It needs Python 3.10 or later with its venv module." >&2
fi
