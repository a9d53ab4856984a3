#!/usr/bin/env bash
# check_bare_root.sh archive|deb|source: tries an installation in a new Debian 12 root that has no Qt. Needs root.
#   archive  the portable window, under X11 and Wayland; run packaging/portable_window.sh first
#   deb      apt installs the package; run packaging/package.sh first
#   source   the README's two commands, in a clone of this repository
set -euo pipefail
source "$(dirname "$0")/../../packaging/common.sh"
install_missing debootstrap git xvfb xauth xdotool weston

# Mounts made here vanish with this process.
[[ ${2:-} == --on-own-display ]] || exec unshare --mount xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24 -ac' "$0" "${1:?Say what to try}" --on-own-display

bare=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; wait; umount -l "$bare"/{dev,proc}; rm -rf --one-file-system "$bare"' EXIT
chmod 755 "$bare"
# shellcheck disable=SC2016 # apt expands this
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | sed -n 1p)
debootstrap --variant=minbase bookworm "$bare" "$mirror" >/dev/null
mount --rbind /dev "$bare/dev" && mount --rbind /proc "$bare/proc"
inside() { chroot "$bare" env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 XDG_RUNTIME_DIR=/root DEBIAN_FRONTEND=noninteractive "$@"; }

# shows_window PREFIX: the title names the plans once they have loaded.
shows_window() {
    inside DISPLAY="$DISPLAY" timeout 20 "$1/bin/plandiff" "$1"/share/plandiff/examples/flip-flop-{left,right}.json &
    timeout 20 xdotool search --sync --name 'flip-flop-left.*flip-flop-right' >/dev/null
}

case $1 in
archive)
    inside apt-get install -y -qq --no-install-recommends fonts-dejavu-core xkb-data >/dev/null
    tar -C "$bare/opt" --strip-components=1 -xf "$packages/plandiff-$version"-linux-*-portable.tar.gz
    shows_window /opt
    XDG_RUNTIME_DIR=$bare/root weston --backend=headless-backend.so --socket=wayland-0 &>/dev/null &
    until [[ -S $bare/root/wayland-0 ]]; do sleep 0.1; done
    protocol=$(inside WAYLAND_DISPLAY=wayland-0 WAYLAND_DEBUG=client timeout 5 /opt/bin/plandiff /opt/share/plandiff/examples/flip-flop-{left,right}.json 2>&1) || (($? == 124))
    grep -q 'set_title("flip-flop-left' <<<"$protocol"
    grep -q 'wl_surface.*attach(wl_buffer' <<<"$protocol"
    ;;
deb)
    cp "$packages/plandiff_$version"_*.deb "$bare/plandiff.deb"
    inside apt-get install -y -qq --no-install-recommends /plandiff.deb >/dev/null
    inside plandiff-cli diff /usr/share/plandiff/examples/hint-order-{left,right}.json
    shows_window /usr
    ;;
source)
    git clone --quiet "file://$root" "$bare/plandiff"
    inside /plandiff/packaging/run.sh
    inside /plandiff/packaging/test.sh
    ;;
*) exit 2 ;;
esac
echo "The $1 works in a bare root."
