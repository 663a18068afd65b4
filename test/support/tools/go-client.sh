# What the generated Go client needs, so that building it in a test downloads nothing.
module=$(awk '/\/\/ indirect/ { print $2 "@" $3 }' examples/go/go.mod)
(cd .tools && go mod download "$module") || echo "Could not fetch what the Go client needs. That needs Go." >&2
