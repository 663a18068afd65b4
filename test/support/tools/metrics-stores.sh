# Unpacks Debian's Prometheus and VictoriaMetrics. Installing them would need root and start services.
unpack() {
  local package=$1 work missing=
  shift
  for program; do [ -x ".tools/bin/$program" ] || command -v "$program" >/dev/null || missing=true; done
  if [ -z "$missing" ] || ! command -v apt-get >/dev/null; then return; fi
  work=$(mktemp -d)
  if (cd "$work" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$package" && dpkg -x ./*.deb unpacked); then
    for program; do mv "$work/unpacked/usr/bin/$program" .tools/bin/; done
  else
    echo "Could not fetch $package. Try apt-get update first." >&2
  fi
  rm -rf "$work"
}

unpack prometheus prometheus promtool
unpack victoria-metrics victoria-metrics
