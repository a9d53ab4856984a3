#!/usr/bin/env bash
# On macOS with Homebrew, or on Windows in MSYS2: packs a release build, with Qt inside, into build/packages.
set -euo pipefail
source "$(dirname "$0")/common.sh"
shopt -s nullglob

system=$([[ $OSTYPE == darwin* ]] && echo macos || echo windows)
name=plandiff-$version-$system-$(uname -m)
folder=$root/build/desktop/$name
rm -rf "$folder" && mkdir -p "$folder/licences" "$packages"
cmake --install "$root/build/release" --prefix "$folder" --component Unspecified --strip
cd "$folder"

if [[ $system == macos ]]; then
    mv bin/plandiff-cli plandiff.app/Contents/MacOS && rmdir bin
    macdeployqt plandiff.app -executable=plandiff.app/Contents/MacOS/plandiff-cli -codesign=-
    for notice in "$(brew --cellar)"/*/*/{LICEN[CS]E,COPYING,License}*; do
        formula=${notice#"$(brew --cellar)/"}
        cp -R "$notice" "licences/${formula%%/*}-${notice##*/}"
    done
    ditto -c -k --keepParent "$folder" "$packages/$name.zip"
else
    windeployqt6 --no-translations bin/plandiff.exe
    # It leaves out the libraries that are not Qt's.
    find bin -name '*.exe' -o -name '*.dll' | while read -r file; do ldd "$file" || true; done |
        awk -v prefix="$MINGW_PREFIX/" 'index($3, prefix) == 1 { print $3 }' | sort -u | xargs -r cp -t bin
    cp -R "$MINGW_PREFIX"/share/licenses/* "$root/build/protozero"/LICENSE* licences
    (cd .. && cmake -E tar cf "$packages/$name.zip" --format=zip "$name")
fi
publish "$packages/$name.zip"
