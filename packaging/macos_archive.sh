#!/usr/bin/env bash
# On macOS with Homebrew: packs a release build, with Qt inside, into build/packages.
set -euo pipefail
source "$(dirname "$0")/common.sh"
shopt -s nullglob

name=plandiff-$version-macos-$(uname -m)
folder=$root/build/desktop/$name
rm -rf "$folder" && mkdir -p "$folder/licences" "$packages"
cmake --install "$root/build/release" --prefix "$folder" --component Unspecified --strip
cd "$folder"

mv bin/plandiff-cli plandiff.app/Contents/MacOS && rmdir bin
macdeployqt plandiff.app -executable=plandiff.app/Contents/MacOS/plandiff-cli -codesign=-
for notice in "$(brew --cellar)"/*/*/{LICEN[CS]E,COPYING,License}*; do
    formula=${notice#"$(brew --cellar)/"}
    cp -R "$notice" "licences/${formula%%/*}-${notice##*/}"
done
ditto -c -k --keepParent "$folder" "$packages/$name.zip"
publish "$packages/$name.zip"
