#!/usr/bin/env bash
# test.sh [PRESET]: installs what is missing, builds, and runs every test suite with no display.
# PRESET is release (the default), debug, asan or tsan.
set -euo pipefail
source "$(dirname "$0")/common.sh"
preset=${1:-release}

install_missing "${build_packages[@]}" curl python3-jsonschema
build "$preset"
cd "$root"
ctest --preset "$preset" --parallel "$(nproc)"
