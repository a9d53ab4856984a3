#!/usr/bin/env bash
# build_qt.sh FOLDER: builds a static Qt for Windows into FOLDER/qt, with the tools that go with it in FOLDER/host.
# It does nothing if FOLDER has them already. Runs on Debian 12 for x86-64, with micromamba on PATH.
set -euo pipefail
source "$(dirname "$0")/../common.sh"
folder=${1:?Name a folder}
[[ ! -e $folder/complete ]] || exit 0
install_missing cmake ninja-build dpkg-dev g++-mingw-w64-x86-64-posix
mkdir -p "$folder" && cd "$folder"

# Debian 12 has no sources of Qt Charts and Qt Svg, so all come from Debian 13.
modules=(qt6-base qt6-svg qt6-charts)
if [[ ! -e sources/complete ]]; then
    rm -rf sources && mkdir -p sources/automation
    (
        cd sources
        unpack_sources trixie "${modules[@]}"
        # Qt's support of screen readers needs these, which Debian 12's MinGW lacks.
        apt_in "$PWD" trixie download mingw-w64-common mingw-w64-x86-64-dev
        for package in mingw-w64-*.deb; do
            dpkg-deb --extract "$package" mingw
        done
        cp mingw/usr/share/mingw-w64/include/uiautomation*.h mingw/usr/x86_64-w64-mingw32/lib/libuiautomationcore.a automation
        touch complete
    )
fi

# moc and rcc must be of the version that is built.
qt_version=$(sed -n 's/^set(QT_REPO_MODULE_VERSION "\(.*\)")/\1/p' sources/qt6-base/.cmake.conf)
[[ -d host ]] || micromamba create --yes --quiet --prefix "$folder/host" --override-channels --channel conda-forge "qt6-main=$qt_version"

# MinGW's GCC 12 crashes on stack_clash_protection. plandiff uses none of the others.
without=(stack_clash_protection network sql dbus xml concurrent printsupport testlib tabletevent vulkan jpeg gif pkg_config)
without=("${without[@]/#/-DFEATURE_}")
for module in "${modules[@]}"; do
    cmake -S "sources/$module" -B "$module" -G Ninja --log-level=WARNING -Wno-dev --no-warn-unused-cli \
        --toolchain "$root/packaging/windows/mingw.cmake" -DPLANDIFF_QT="$folder" -DCMAKE_INSTALL_PREFIX="$folder/qt" \
        -DCMAKE_BUILD_TYPE=MinSizeRel -DBUILD_SHARED_LIBS=OFF -DQT_UNITY_BUILD=ON -DINPUT_opengl=no "${without[@]/%/=OFF}" \
        -DCMAKE_CXX_FLAGS="-isystem $folder/sources/automation -ffunction-sections -w"
    cmake --build "$module" --parallel "$(nproc)" --target install
done
touch complete
