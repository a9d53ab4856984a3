#!/usr/bin/env bash
# release.sh REPOSITORY_URL: builds and checks every file of a release, and leaves them in build/dist. It also runs the
# checks that are too slow for each commit. Runs on Debian 12 for x86-64, with zig 0.13 and micromamba on PATH.
# The address is that of the repository's web page, whose releases will hold the files.
set -euo pipefail
source "$(dirname "$0")/common.sh"
repository=${1:?Give the address of the repository that will publish the release}
cd "$root"
export CI=true

# These fail now, and not after an hour of building.
install_missing git
[[ -z $(git status --porcelain) ]] || fail "Commit first: the source archive is made from HEAD."
[[ $(zig version) == 0.13.* ]] || fail "The build for macOS needs zig 0.13 on PATH."
command -v micromamba >/dev/null || fail "The window for Windows needs micromamba on PATH."

step() {
    "$@"
    echo "Passed after $((SECONDS / 60)) minutes: $*"
}

step packaging/test.sh
step packaging/package.sh
step packaging/portable_window.sh
for target in linux-x86_64 linux-arm64 windows-x86_64; do
    step packaging/portable_cli.sh $target
    step tests/portable/check.sh $target
done
step packaging/windows_window.sh
step tests/portable/check_windows_window.sh
step packaging/portable_cli.sh macos-arm64
step packaging/test.sh asan 'window_.*'
step packaging/test.sh tsan cases units convert window_folders window_opening window_reviewing window_sharing
step tests/fuzz/run.sh 10
packaging/release_files.sh "$repository" "$packages" build/dist
