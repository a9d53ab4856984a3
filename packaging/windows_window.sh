#!/usr/bin/env bash
# Builds build/packages/plandiff-VERSION-windows-x86_64.zip: both programs, each one file that needs no other.
# Runs on Debian 12 for x86-64, with micromamba on PATH. The first run builds Qt, and keeps it in build/windows-qt.
set -euo pipefail
source "$(dirname "$0")/common.sh"
qt=$root/build/windows-qt
folder=$root/build/windows-x86_64

"$root/packaging/windows/build_qt.sh" "$qt" >&2
cli=$("$root/packaging/portable_cli.sh" windows-x86_64)
# In the CLI's own folder, so that nothing is compiled twice. Debian's Qt leaves static plugins out unless told.
cmake -S "$root" -B "$folder" --log-level=ERROR -Wno-dev -DPLANDIFF_WINDOW=ON -DCMAKE_PREFIX_PATH="$qt/qt" \
    -DQT_HOST_PATH="$qt/host" -DQT_SKIP_AUTO_PLUGIN_INCLUSION=OFF >/dev/null
cmake --build "$folder" --parallel "$(nproc)" --target plandiff >&2

name=plandiff-$version-windows-x86_64
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/$name" && cd "$scratch"
cp "$folder"/bin/plandiff{,-cli}.exe "$root/README.md" "$name"
cp -r "$root/docs" "$root/resources/examples" "$name"
{ cat "$cli.licences.txt" && join_licences "$qt"/sources/qt6-*/debian/copyright; } >"$name/licences.txt"
cmake -E tar cf "$packages/$name.zip" --format=zip "$name"
publish "$packages/$name.zip"
