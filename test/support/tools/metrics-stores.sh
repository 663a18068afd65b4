# Unpacks Debian's Prometheus and VictoriaMetrics. Installing them would need root and start services.
for program in prometheus victoria-metrics; do
  if [ -x ".tools/bin/$program" ] || command -v "$program" >/dev/null || ! command -v apt-get >/dev/null; then continue; fi
  work=$(mktemp -d)
  if (cd "$work" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$program" && dpkg -x ./*.deb unpacked); then
    mv "$work/unpacked/usr/bin/$program" .tools/bin/
  else
    echo "Could not fetch $program. Try apt-get update first." >&2
  fi
  rm -rf "$work"
done
