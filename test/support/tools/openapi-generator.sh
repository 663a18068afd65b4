# OpenAPI Generator: its launcher from npm, and from Maven the jar that the launcher would otherwise download by itself.
# It is no development dependency because it has an install script, which npm would run for an install from git.
version=$(node -p 'require("./codegen/openapitools.json")["generator-cli"].version')
home="$(cd .tools && pwd -P)/openapi-generator"
if [ -x .tools/bin/openapi-generator-cli ] && [ -f "$home/$version.jar" ]; then exit; fi

if ! command -v mvn >/dev/null; then
  echo "Generating clients needs Java and Maven. Run: apt-get install maven" >&2
elif MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS:-}" mvn --quiet --batch-mode \
  org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
  -Dartifact="org.openapitools:openapi-generator-cli:$version" -DoutputDirectory="$home" &&
  npm install --silent --ignore-scripts --no-audit --prefix "$home" @openapitools/openapi-generator-cli@2.30.2; then
  mv "$home/openapi-generator-cli-$version.jar" "$home/$version.jar"
  ln -sf ../openapi-generator/node_modules/.bin/openapi-generator-cli .tools/bin/
else
  echo "Could not fetch OpenAPI Generator." >&2
fi
