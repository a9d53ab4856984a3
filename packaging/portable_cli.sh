#!/usr/bin/env bash
# portable_cli.sh linux-x86_64|linux-arm64|windows-x86_64|macos-arm64: builds plandiff-cli as one file into
# build/packages, beside its checksum and licences. Runs on Debian 12 for x86-64; macOS needs zig 0.13 on PATH.
set -euo pipefail
source "$(dirname "$0")/common.sh"
target=${1:?Name a target: linux-x86_64, linux-arm64, windows-x86_64 or macos-arm64}
sources=$root/build/library-sources
folder=$root/build/$target
libraries=(fmtlib libuv1 libyaml libzip openssl re2 simdjson zlib)

suffix='' link_flags='-static -s -Wl,--gc-sections'
case $target in
linux-x86_64) system=Linux tools=x86_64-linux-gnu- compiler=(g++) runtime=(libc6 libstdc++6) openssl=linux-x86_64 ;;
linux-arm64) system=Linux tools=aarch64-linux-gnu- compiler=(g++-aarch64-linux-gnu) runtime=(libc6 libstdc++6) openssl=linux-aarch64 ;;
windows-x86_64)
    system=Windows tools=x86_64-w64-mingw32- compiler=(g++-mingw-w64-x86-64-posix) suffix=.exe
    runtime=(mingw-w64-common gcc-mingw-w64-base) openssl=mingw64
    link_flags+=' -fstack-protector' # for Qt, when windows_window.sh goes on in this folder
    ;;
macos-arm64) system=Darwin tools=$folder/zig- compiler=() runtime=() openssl=darwin64-arm64 link_flags=-s ;;
*) echo "$target is not a target." >&2 && exit 2 ;;
esac
install_missing cmake ninja-build make perl python3-six unicode-data dpkg-dev "${header_packages[@]}" "${compiler[@]}"

fetch_sources() {
    rm -rf "$sources" && mkdir -p "$sources/include" && cd "$sources"
    unpack_sources bookworm "${libraries[@]}"
    # Debian leaves these generated tables out of its sources.
    PATH=/usr/bin:$PATH make -s -C re2 REBUILD_TABLES=1 re2/{perl_groups,unicode_casefold,unicode_groups}.cc
    # A cross compiler must not see the rest of /usr/include.
    ln -s /usr/include/{CLI,msgpack,msgpack.hpp,protozero,tsl,utf8,utf8.h} include
    echo "${libraries[*]}" >complete
}

# Only digests, HMAC and base64 are used. With no configuration file, a host's FIPS setting cannot break them.
build_openssl() {
    mkdir -p "$folder/openssl" && cd "$folder/openssl"
    local without=(shared module tests dso engine legacy sock autoload-config async deprecated ec dh dsa cms cmp ct ocsp ts srp
        comp aria bf blake2 camellia cast chacha cmac des idea md4 mdc2 ocb poly1305 rc2 rc4 rmd160 scrypt seed siphash siv sm2
        sm3 sm4 whirlpool ui-console err)
    CC=${tools}gcc AR=${tools}ar RANLIB=${tools}ranlib "$sources/openssl/Configure" "$openssl" "${without[@]/#/no-}" \
        -DOPENSSL_NO_APPLE_CRYPTO_RANDOM -O1 -ffunction-sections
    make build_generated && make -j "$(nproc)" libcrypto.a
}

wrap_zig() {
    mkdir -p "$folder"
    local target_flag='-target aarch64-macos.13.0' name
    for name in "gcc:cc $target_flag" "g++:c++ $target_flag" ar:ar ranlib:ranlib; do
        printf '#!/bin/sh\nexec zig %s "$@"\n' "${name#*:}" >"$tools${name%%:*}"
        chmod +x "$tools${name%%:*}"
    done
}

grep -qsx "${libraries[*]}" "$sources/complete" || (fetch_sources) >&2
[[ $system != Darwin ]] || wrap_zig
[[ -e $folder/openssl/libcrypto.a ]] || (build_openssl) >/dev/null
posix=${suffix:+-posix} # MinGW's other flavour has no std::thread
# For macOS, CMake insists on an install_name_tool, which nothing here uses.
cmake -S "$root" --preset cli -B "$folder" --log-level=ERROR -Wno-dev -DPLANDIFF_LIBRARY_SOURCES="$sources" \
    -DPLANDIFF_WERROR="${CI:-false}" -DCMAKE_SYSTEM_NAME="$system" -DCMAKE_C_COMPILER="${tools}gcc$posix" \
    -DCMAKE_CXX_COMPILER="${tools}g++$posix" -DCMAKE_AR="$(command -v "${tools}ar")" -DCMAKE_RANLIB="$(command -v "${tools}ranlib")" \
    -DCMAKE_INSTALL_NAME_TOOL=/bin/false --no-warn-unused-cli \
    -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG -ffunction-sections -w' -DCMAKE_EXE_LINKER_FLAGS="$link_flags" >/dev/null
cmake --build "$folder" --parallel "$(nproc)" >&2

artifact=$packages/plandiff-cli-$version-$target$suffix
mkdir -p "$packages"
cp "$folder/bin/plandiff-cli$suffix" "$artifact"
notices=("${libraries[@]/#/$sources/}")
notices=("${notices[@]/%//debian/copyright}")
for package in "${header_packages[@]}" "${runtime[@]}" unicode-data; do
    notices+=("/usr/share/doc/$package/copyright")
done
[[ $system != Darwin ]] || notices+=("$(zig env | sed -n 's/.*"lib_dir": "\(.*\)",/\1/p')/libcxx/LICENSE.TXT")
join_licences "${notices[@]}" >"$artifact.licences.txt"
publish "$artifact"
