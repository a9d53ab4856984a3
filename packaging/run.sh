#!/usr/bin/env bash
# run.sh [LEFT RIGHT]: installs what is missing, builds, and opens the window.
# With no display it prints the text report, of an example if no files are given.
set -euo pipefail
source "$(dirname "$0")/common.sh"

install_missing "${build_packages[@]}" ${WAYLAND_DISPLAY:+qt6-wayland}
build release plandiff plandiff-cli

bin=$root/build/release/bin
if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
    exec "$bin/plandiff" "$@"
elif (($#)); then
    exec "$bin/plandiff-cli" diff "$@"
fi
echo "There is no display, so here is the text report of an example." >&2
cd "$root/resources/examples"
# The example's plans differ, which is no failure of this script.
"$bin/plandiff-cli" diff real-change-left.json real-change-right.json || (($? == 1))
