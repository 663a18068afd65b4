# What the generated Python client needs to be built and run, from PyPI.
if [ -x .tools/bin/client-python ]; then exit; fi

venv="$(cd .tools && pwd -P)/python-client"
if python3 -m venv --clear "$venv" &&
  "$venv/bin/pip" install --quiet --no-compile 'setuptools>=77' 'pydantic>=2.11,<3' 'urllib3>=2.7,<3' python-dateutil; then
  # Through a link, Python would not find its environment.
  printf '#!/bin/sh\nexec "%s" "$@"\n' "$venv/bin/python" >.tools/bin/client-python
  chmod +x .tools/bin/client-python
else
  echo "Could not fetch what the Python client needs. That needs Python 3 with its venv module." >&2
fi
