#!/usr/bin/env bash
# Builds the packages into build/packages: plandiff, and plandiff-cli alone, each as a .deb and a .tar.gz.
# Then checks them, unpacked outside the checkout.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

install_missing "${build_packages[@]}" dpkg-dev file lintian desktop-file-utils appstream man-db zsh xvfb xauth xdotool
rm -rf "$packages"/*.deb* "$packages"/*-Linux.tar.gz*
declare -A programs=([cli]=plandiff-cli [release]=plandiff)
# Both presets take turns in one folder, so that nothing is compiled twice.
for preset in cli release; do
    cmake --preset $preset -B build/release --log-level=WARNING >/dev/null
    cmake --build build/release --parallel "$(nproc)" --target plandiff-cli "${programs[$preset]}" >&2
    cpack --config build/release/CPackConfig.cmake -B "$packages" >/dev/null
done
lintian --fail-on error --allow-root "$packages"/*.deb

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
for name in plandiff plandiff-cli; do
    dpkg-deb --extract "$packages/${name}_"*.deb "$name-deb"
    mkdir "$name-tar"
    tar -xf "$packages/$name"-[0-9]*-Linux.tar.gz -C "$name-tar" --strip-components=1
done

for prefix in plandiff-deb/usr plandiff-tar plandiff-cli-deb/usr plandiff-cli-tar; do
    examples=$prefix/share/plandiff/examples
    "$prefix/bin/plandiff-cli" diff "$examples"/hint-order-{left,right}.json >/dev/null
    report=$("$prefix/bin/plandiff-cli" diff "$examples"/flip-flop-{left,right}.json) && exit 1
    grep -q 'flip-flop (certain)' <<<"$report"
    bash -n "$prefix/share/bash-completion/completions/plandiff-cli"
    zsh -n "$prefix/share/zsh/vendor-completions/_plandiff-cli"
    [[ -z $(man --warnings -l "$prefix"/share/man/man1/*.1.gz 2>&1 >/dev/null) ]]
done

for prefix in plandiff-deb/usr plandiff-tar; do
    desktop-file-validate "$prefix/share/applications/plandiff.desktop"
    appstreamcli validate --no-net "$prefix"/share/metainfo/*.xml
    # The title names the plans once they have loaded.
    # shellcheck disable=SC2016
    XDG_CONFIG_HOME=$scratch XDG_RUNTIME_DIR=$scratch QT_QPA_PLATFORM=xcb xvfb-run --auto-servernum bash -c '
        "$0/bin/plandiff" "$0"/share/plandiff/examples/flip-flop-{left,right}.json &
        trap "kill $!" EXIT
        timeout 60 xdotool search --sync --name "flip-flop-left.*flip-flop-right" >/dev/null' "$prefix"
done

if dpkg-deb --field "$packages"/plandiff-cli_*.deb Depends | grep -qi qt; then
    echo "plandiff-cli must not depend on Qt." >&2
    exit 1
fi
rm -rf "$packages/_CPack_Packages"
publish "$packages"/*.deb "$packages"/*-Linux.tar.gz
