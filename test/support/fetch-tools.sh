#!/usr/bin/env bash
# Fetches the real programs that tests run into .tools, with one script in tools/ for each.
# Where a program cannot be had, the suites that need it say so and are skipped, or fail when CI=true.
cd "$(dirname "$0")/../.." || exit
mkdir -p .tools/bin

for script in test/support/tools/*.sh; do bash -u "$script" & done
codegen/clients.sh --fetch &
wait
