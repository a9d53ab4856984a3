#!/usr/bin/env bash
# Regenerates docs/images from the real window, on a display of its own.
# Needs a release build, and the packages xvfb, xauth, xdotool, openbox, imagemagick and jq.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ${1:-} != --on-own-display ]]; then
    exec xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24' packaging/screenshots.sh --on-own-display
fi

root=$PWD
scratch=$(mktemp -d)
export XDG_CONFIG_HOME=$scratch XDG_RUNTIME_DIR=$scratch QT_QPA_PLATFORM=xcb
openbox --startup "touch $scratch/ready" &>/dev/null &
manager=$!
trap 'kill $manager; rm -rf "$scratch"' EXIT
# A window that opens while the manager is starting is never shown.
for _ in {1..100}; do
    [[ -e $scratch/ready ]] || sleep 0.1
done

# shoot NAME light|dark PAIR [KEY...]: opens PAIRleft and PAIRright, folders or .json, or nothing, and presses the keys.
# A KEY that starts with a colon is text to type. The picture is of the window or dialog that is then in front.
shoot() {
    local name=$1 theme=$2 pair=$3 plans=() window
    shift 3
    rm -rf "$scratch/plandiff"
    mkdir "$scratch/plandiff"
    printf '[General]\ntheme=%s\n' "$([[ $theme == dark ]] && echo 2 || echo 1)" >"$scratch/plandiff/plandiff.conf"
    if [[ -d ${pair}left ]]; then
        cp -r "${pair}left" "$scratch/main"
        cp -r "${pair}right" "$scratch/pr"
        plans=(main pr)
    elif [[ -n $pair ]]; then
        cp "${pair}left.json" "$scratch/approved.json"
        cp "${pair}right.json" "$scratch/replan.json"
        plans=(approved.json replan.json)
    fi
    (cd "$scratch" && exec "$root/build/release/bin/plandiff" "${plans[@]}") &
    local program=$!
    window=$(timeout 30 xdotool search --sync --onlyvisible --pid $program | head -n 1)
    xdotool windowsize --sync "$window" 1366 860 mousemove 0 999 sleep 0.7
    for key in "$@"; do
        if [[ $key == :* ]]; then
            xdotool type "${key:1}"
        else
            xdotool key "$key"
        fi
        sleep 0.5
    done
    import -window "$(xdotool getactivewindow)" -strip "docs/images/$name.png"
    kill $program
    wait $program || true
}

# One picture should show a risk, a cause and a flip, so two stacks are joined.
for side in left right; do
    jq --slurp '. as $plans | reduce (["resource_changes"], ["prior_state", "values", "root_module", "resources"],
            (["planned_values"], ["configuration"]) + ["root_module", "resources"]) as $list
        (.[1] * .[0]; setpath($list; [$plans[] | getpath($list)[]]))' \
        resources/examples/noisy-$side.json tests/cases/flip-one-of-several/$side.json >"$scratch/joined-$side.json"
done
shoot window light "$scratch/joined-" F8
shoot folders light tests/units/ alt+3 alt+1
shoot welcome light ''
review=(space F7 F4 ctrl+n ':Deploys have no need to delete objects' Return)
shoot review-dark dark resources/examples/noisy- "${review[@]}"
shoot finish light resources/examples/noisy- "${review[@]}" ctrl+Return ':9f2c41e'
shoot charts light resources/examples/noisy- alt+3 alt+1
