# Jumpstarter's `jmp` and `j`, with the mock power driver, from PyPI.
if [ -x .tools/bin/jmp ]; then exit; fi

# A virtual environment remembers its path, so it gets the real one.
jmp="$(cd .tools && pwd -P)/jmp"
if python3 -m venv --clear "$jmp" && "$jmp/bin/pip" install --quiet jumpstarter-{cli,driver-power,driver-composite}==0.9.0; then
  ln -sf ../jmp/bin/jmp ../jmp/bin/j .tools/bin/
else
  echo "Could not fetch jmp. It needs Python 3.11 or later with its venv module." >&2
fi
