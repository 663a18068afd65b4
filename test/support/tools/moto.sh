# moto, which plays AWS, from PyPI.
if [ ! -x .tools/bin/moto_server ]; then
  # A virtual environment remembers its path, so it gets the real one.
  moto="$(cd .tools && pwd -P)/moto"
  if python3 -m venv --clear "$moto" && "$moto/bin/pip" install --quiet 'moto[ec2,s3]==5.2.7' flask flask-cors; then
    ln -sf ../moto/bin/moto_server .tools/bin/
  else
    echo "Could not fetch moto. It needs Python 3 with its venv module." >&2
  fi
fi
