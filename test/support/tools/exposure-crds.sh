# The CRDs of the Gateway API and of cert-manager, from their Go modules.
if [ -d .tools/exposure-crds ]; then exit; fi

if ! command -v go >/dev/null; then
  echo "The tests of tenants' exposure need Go, to fetch two modules. Install it, then run: make tools" >&2
  exit
fi

work="$(cd .tools && pwd -P)/exposure-crds.part"
rm -rf "$work"
mkdir -p "$work/crds"
gateway=sigs.k8s.io/gateway-api@v1.4.1
cert_manager=github.com/cert-manager/cert-manager@v1.19.1
if (cd "$work" && GOMODCACHE="$work/modules" go mod download -modcacherw "$gateway" "$cert_manager") &&
  cp "$work/modules/$gateway"/config/crd/experimental/gateway.networking.k8s.io_{gateways,referencegrants,tlsroutes}.yaml \
    "$work/modules/$cert_manager"/deploy/crds/cert-manager.io_certificates.yaml "$work/crds"; then
  mv "$work/crds" .tools/exposure-crds
else
  echo "Could not fetch the CRDs of the Gateway API and cert-manager." >&2
fi
rm -rf "$work"
