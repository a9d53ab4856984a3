#!/usr/bin/env bash
# Under wine, takes the zip of packaging/windows_window.sh through a short review: it opens a pair from a Unicode path,
# ticks a row, starts again, and exports HTML and PDF. Screenshots are left in build/windows-x86_64/screenshots.
set -euo pipefail
source "$(dirname "$0")/../../packaging/common.sh"
install_missing wine wine64 xvfb xauth xdotool openbox imagemagick poppler-utils fonts-liberation
[[ ${1:-} == --on-own-display ]] || exec xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24' "$0" --on-own-display

scratch=$(mktemp -d)
pictures=$root/build/windows-x86_64/screenshots
export WINEPREFIX=$scratch/wine WINEDLLOVERRIDES='mscoree,mshtml=' WINEDEBUG=-all LC_ALL=C.UTF-8
mkdir -p "$WINEPREFIX" "$pictures" "$scratch/żółć 計画"
trap 'wineserver --kill; wineserver --wait; kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT
openbox &>/dev/null &
wineserver --persistent && wineboot --init &>/dev/null

cd "$scratch/żółć 計画"
cmake -E tar xf "$packages/plandiff-$version-windows-x86_64.zip"
mv "plandiff-$version-windows-x86_64"/* .
cp examples/noisy-left.json план-1.json
cp examples/noisy-right.json план-2.json

eventually() {
    for _ in {1..300}; do
        "${@:2}" && return
        sleep 0.1
    done
    import -window root "$pictures/failure.png"
    fail "The window for Windows: $1"
}

# The title names the plans once they have loaded.
start() {
    wine plandiff.exe план-1.json план-2.json &
    window=$(timeout 60 xdotool search --sync --onlyvisible --name 'план-1.*план-2' | head -n 1)
    xdotool windowsize --sync "$window" 1366 860 windowactivate --sync "$window" sleep 2
}

# export_as KEY FILE: under the name that the dialog suggests.
export_as() {
    xdotool key "$1"
    timeout 60 xdotool search --sync --onlyvisible --name '^Export as' >/dev/null
    xdotool sleep 2 key Return
    eventually "it did not write $2" test -s "$2"
    xdotool windowactivate --sync "$window" sleep 1
}

has_ticks() { (($(find "$WINEPREFIX" -name viewed -exec cat {} + | grep -v :at: | sort -u | wc -l) == $1)); }

start
import -window "$window" "$pictures/opened.png"
xdotool key space
eventually "the tick was not stored" has_ticks 1
xdotool key alt+F4
wait $!

# Were the tick lost, F7 would lead to its row again, and no second one would be stored.
start
xdotool key ctrl+Home F7 space
eventually "the tick did not survive a restart" has_ticks 2
sleep 1
import -window "$window" "$pictures/restarted.png"

export_as ctrl+e plandiff-report.html
wine plandiff-cli.exe diff план-1.json план-2.json --format html -o wanted.html || (($? == 1))
cmp plandiff-report.html wanted.html
export_as ctrl+p plandiff-report.pdf
pdftotext plandiff-report.pdf && grep -q 'Planned changes differ' plandiff-report.txt
pdftoppm -png -r 60 -f 1 -l 1 -singlefile plandiff-report.pdf "$pictures/pdf"
xdotool key alt+F4
wait $!
echo "The window for Windows passed."
