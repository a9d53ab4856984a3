#!/usr/bin/env bash
# Builds build/packages/plandiff-VERSION-linux-ARCH-portable.tar.gz: both programs with Qt inside, for X11 and Wayland.
# It needs only the glibc and libstdc++ of the system that it was built on, or later ones, and a font.
set -euo pipefail
source "$(dirname "$0")/common.sh"

install_missing "${build_packages[@]}" qt6-wayland qt6-xdgdesktopportal-platformtheme patchelf
build release plandiff plandiff-cli
name=plandiff-$version-linux-$(uname -m)-portable
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$root/build/release" --prefix "$scratch/$name" --component Unspecified --strip >/dev/null
cd "$scratch/$name"

qt=$(qtpaths6 --query QT_INSTALL_PLUGINS)
plugins=(platforms/libqxcb.so platforms/libqwayland-generic.so wayland-shell-integration/libxdg-shell.so
    wayland-decoration-client/libbradient.so platforminputcontexts/lib{compose,ibus}platforminputcontextplugin.so
    platformthemes/libqxdgdesktopportal.so iconengines/libqsvgicon.so imageformats/libqsvg.so)
mapfile -t libraries < <(ldd bin/* "${plugins[@]/#/$qt/}" | awk '$2 == "=>" { print $3 }' | sort -u |
    grep -vE '/lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+)\.so')

mkdir lib plugins
cp --dereference "${libraries[@]}" lib
(cd "$qt" && cp --parents "${plugins[@]}" "$scratch/$name/plugins")
# shellcheck disable=SC2016 # the loader expands $ORIGIN
patchelf --set-rpath '$ORIGIN/../lib' bin/* lib/* && patchelf --set-rpath '$ORIGIN/../../lib' plugins/*/*
printf '[Paths]\nPrefix=..\nPlugins=plugins\n' >bin/qt.conf

# dpkg knows a library under /lib or under /usr/lib, and never under both.
mapfile -t owners < <(dpkg-query --search "${libraries[@]/#*\//*/}" "${plugins[@]/#/$qt/}" | cut -d: -f1 | sort -u)
notices=("${owners[@]}" "${header_packages[@]}")
notices=("${notices[@]/#//usr/share/doc/}")
join_licences "${notices[@]/%//copyright}" >licences.txt

mkdir -p "$packages"
tar -C "$scratch" --owner=0 --group=0 --sort=name -czf "$packages/$name.tar.gz" "$name"
publish "$packages/$name.tar.gz"
