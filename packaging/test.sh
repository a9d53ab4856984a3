#!/usr/bin/env bash
# test.sh [PRESET [SUITE...]]: installs what is missing, builds, and runs every test suite, or those, with no display.
# PRESET is release (the default), debug, asan, asan-core or tsan.
set -euo pipefail
source "$(dirname "$0")/common.sh"
preset=${1:-release}
suites=("${@:2}")

install_missing "${build_packages[@]}" curl git jq openssl python3-jsonschema poppler-utils
build "$preset"
cd "$root"
ctest --preset "$preset" --parallel "$(nproc)" --tests-regex "^($(IFS='|' && echo "${suites[*]:-.*}"))\$"
