BIN := node_modules/.bin
# The native compiler. The package named `typescript` stays for ESLint and the generator, which need its API.
TSC := node node_modules/typescript-7/bin/tsc
INSTALLED := node_modules/.package-lock.json
BUILT := dist/apps/cli/main.js
SOURCE_FOLDERS := apps db generated handlers modules platform web
# Folders count as sources, so that deleting a file also causes a build.
SOURCES := $(shell find $(SOURCE_FOLDERS)) tsconfig.json tsconfig.build.json
COMPILED_TESTS := build/test/support/run-all.js
BENCHMARKS := report hub-run fleet-api overhead embedded-sync quality agent hand-over router tenants console

.PHONY: build run test test-unit test-kubelet check check-imports check-lint check-format check-types check-drift check-contract
.PHONY: coverage format generate clients fuzz compat tools bench clean

build: $(BUILT)

# Serves the store at PROMETHEUS_URL, or else the sample fleet. The URL may hold a password, so it stays out of `ps`.
run: $(BUILT)
	@export ALLOT_LOG_LEVEL="$${ALLOT_LOG_LEVEL:-warn}" ALLOT_PROMETHEUS_URL="$${PROMETHEUS_URL:-$$ALLOT_PROMETHEUS_URL}"; \
	if [ -n "$$ALLOT_PROMETHEUS_URL" ]; then exec node $(BUILT) serve; else exec node $(BUILT) serve --sample; fi

# The runner calls `make check` beside the tests, as ESLint alone would leave the other cores idle for minutes.
test: $(INSTALLED)
	@$(MAKE) --jobs 2 --output-sync --no-print-directory $(BUILT) $(COMPILED_TESTS) tools
	node $(COMPILED_TESTS) $(ONLY)

# The files that are named *.unit.test.ts start no server and no other program.
test-unit: check-types $(COMPILED_TESTS)
	$(BIN)/mocha --config test/support/mocharc.compiled.json 'build/test/**/*.unit.test.js'

# The programs that tests start run from dist/, which gets source maps for this.
coverage: $(BUILT) $(COMPILED_TESTS) tools
	$(TSC) --project tsconfig.build.json --sourceMap
	$(BIN)/c8 node $(COMPILED_TESTS) --except check $(ONLY)

# Apart from `test`, as it needs root to prepare its sandbox, and cgroup v1.
test-kubelet: $(BUILT) tools
	test/rightsizing/kubelet/run.sh

check: check-imports check-lint check-format check-types check-drift check-contract

check-imports: $(INSTALLED)
	$(BIN)/depcruise apps db generated handlers modules platform web

check-lint: $(INSTALLED)
	$(BIN)/eslint --max-warnings 0 .

check-format: $(INSTALLED)
	$(BIN)/prettier --check .

check-types: $(INSTALLED)
	$(TSC)
	$(TSC) --project web

check-drift: $(INSTALLED)
	$(BIN)/tsx codegen/main.ts --check

check-contract: $(INSTALLED)
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true $(BIN)/redocly lint --config codegen/redocly.yaml generated/openapi.json

format: $(INSTALLED)
	$(BIN)/prettier --write .

generate: $(INSTALLED)
	$(BIN)/tsx codegen/main.ts

clients:
	codegen/clients.sh

fuzz: $(BUILT) tools
	SEED=$${SEED:-$$(date +%s)}; export SEED; echo "SEED=$$SEED"; RUNS=$${RUNS:-50} $(BIN)/mocha --timeout 0 \
		test/apps/contract/schemathesis.test.ts test/apps/api/bad-requests.test.ts

compat: $(BUILT)
	@test -n "$$BASE" || { echo 'Name the commit to compare with: make compat BASE=<commit>' >&2; exit 2; }
	@mkdir -p .tools/bin && bash -u test/apps/compat/oasdiff.sh
	$(BIN)/mocha test/apps/compat/base.ts

tools:
	@test/support/fetch-tools.sh

bench: $(BUILT) tools
	@for name in $(BENCHMARKS); do echo "== $$name"; $(BIN)/tsx bench/$$name.ts || failed=1; done; exit $${failed:-0}

clean:
	rm -rf build clients coverage dist .tools

$(BUILT): $(INSTALLED) $(SOURCES)
	node codegen/build.js

$(COMPILED_TESTS): $(INSTALLED) $(SOURCES) $(shell find codegen test/* -name node_modules -prune -o -print)
	rm -rf build
	$(TSC) --project test

$(INSTALLED): package.json package-lock.json
	npm ci --ignore-scripts
