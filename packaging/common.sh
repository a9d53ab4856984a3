# shellcheck shell=bash
# Shared by the scripts beside it. They can be called from any folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # used by the scripts that source this one
packages=$root/build/packages version=$(sed -n 's/^project(plandiff VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")

# shellcheck disable=SC2034
build_packages=(g++ cmake ninja-build pkgconf libsimdjson-dev libssl-dev zlib1g-dev libcli11-dev libfmt-dev
    libutfcpp-dev libuv1-dev libyaml-dev libzip-dev libprotozero-dev libmsgpack-cxx-dev robin-map-dev libre2-dev
    qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev libgl-dev qt6-qpa-plugins fonts-dejavu-core)
# shellcheck disable=SC2034
header_packages=(libcli11-dev libmsgpack-cxx-dev libprotozero-dev libutfcpp-dev robin-map-dev) # compiled into the programs

fail() {
    echo "$*" >&2
    exit 1
}

# install_missing PACKAGE...: says what it is about to install, and asks for root only then.
install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. Needed: the equivalents of $*" >&2
        return
    fi
    local present package missing=() as_root=()
    # A name also counts if an installed package provides it.
    present=$(dpkg-query -W -f='${db:Status-Abbrev} ${Package} ${Provides}\n' | grep '^.i' | tr -s ', ' '\n')
    for package in "$@"; do
        grep -qxF -- "$package" <<<"$present" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2 </dev/null
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# build PRESET [TARGET...]: all its output goes to standard error, so that a report can be piped.
build() {
    local preset=$1 options=()
    shift
    [[ ${CI:-} != true ]] || options=(-DPLANDIFF_WERROR=ON)
    (cd "$root" && cmake --preset "$preset" --log-level=WARNING "${options[@]}" >/dev/null &&
        cmake --build --preset "$preset" --parallel "$(nproc)" --target "${@:-all}") >&2 </dev/null
}

# apt_in FOLDER RELEASE ARGUMENT...: apt-get, for the sources and packages of that Debian release on this system's mirror.
# It checks them against Debian's keys, and keeps its lists in FOLDER, so the system's own are left alone.
apt_in() {
    mkdir -p "$1/lists/partial"
    # shellcheck disable=SC2016 # apt expands this
    apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | sort -u |
        sed "s/.*/deb & $2 main\ndeb-src & $2 main/" >"$1/sources.list"
    apt-get -qq -o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$1/lists" \
        -o "Dir::Cache=$1" -o "APT::Sandbox::User=$(id -un)" "${@:3}"
}

# unpack_sources RELEASE PACKAGE...: fetches these source packages, and unpacks each into a folder of its name.
unpack_sources() {
    local package
    apt_in "$PWD" "$1" update
    apt_in "$PWD" "$1" source --download-only "${@:2}"
    for package in "${@:2}"; do
        dpkg-source --no-check -q -x "${package}_"*.dsc "$package"
    done
}

# join_licences FILE...: prints plandiff's licence, those notices, and the common licences that they refer to.
join_licences() {
    local file common
    mapfile -t common < <(grep -ohE '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$@" | sort -u)
    cat "$root/LICENSE"
    for file in "$@" "${common[@]}"; do
        [[ $file != /usr/share/common-licenses/* || -e $file ]] || continue
        printf '\n======== %s\n\n' "$(sed -E 's,/(debian/)?(copyright|LICENSE.TXT)$,,; s,.*/,,' <<<"$file")"
        cat "$file"
    done
}

# publish FILE...: writes the checksum of each beside it, and prints its path.
publish() {
    local file
    for file in "$@"; do
        (cd "$(dirname "$file")" && cmake -E sha256sum "$(basename "$file")" >"$file.sha256")
        echo "$file"
    done
}
