#!/usr/bin/env bash
# Writes clients/ with @openapitools/openapi-generator-cli, as openapitools.json says. With --fetch it only installs that.
# The package is no development dependency because it has an install script, which npm would run for an install from git.
set -euo pipefail
cd "$(dirname "$0")"

# The last release that runs on Node 20.19.
package=@openapitools/openapi-generator-cli@2.30.2
version=$(node -p 'require("./openapitools.json")["generator-cli"].version')
mkdir -p ../.tools/bin
tools=$(cd ../.tools && pwd -P)
home=$tools/openapi-generator
# Java runs for seconds here, so its optimizing compiler would cost more than it saves.
brief_java='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'

# The package holds no jar. Maven fetches it, so that a mirror in its settings counts.
if [ ! -f "$home/$version.jar" ]; then
  command -v mvn >/dev/null || { echo 'Generating clients needs Java and Maven. Run: apt-get install maven' >&2; exit 1; }
  MAVEN_OPTS="$brief_java ${MAVEN_OPTS:-}" mvn --quiet --batch-mode \
    org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
    -Dartifact="org.openapitools:openapi-generator-cli:$version" -DoutputDirectory="$home"
  mv "$home/openapi-generator-cli-$version.jar" "$home/$version.jar"
fi
if [ ! -x "$tools/bin/openapi-generator-cli" ]; then
  npm install --silent --ignore-scripts --no-audit --prefix "$home" "$package"
  ln -sf ../openapi-generator/node_modules/.bin/openapi-generator-cli "$tools/bin/"
fi
if [ "${1:-}" = --fetch ]; then exit; fi

rm -rf ../clients
JAVA_OPTS="$brief_java -Dlog.level=warn" "$tools/bin/openapi-generator-cli" generate
