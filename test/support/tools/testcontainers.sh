# testcontainers, from npm, where a Docker engine answers.
folder=test/support/containers
if [ "$folder/node_modules/.package-lock.json" -nt "$folder/package-lock.json" ] || ! docker info &>/dev/null; then exit; fi

npm ci --silent --ignore-scripts --no-audit --prefix "$folder" || echo "Could not fetch testcontainers." >&2
