#!/usr/bin/env bash
# check.sh linux-x86_64|linux-arm64|windows-x86_64: runs what packaging/portable_cli.sh has built, and wants the bytes
# and exit statuses of the release build. A Linux file runs in an empty root, arm64 under qemu, and Windows under wine.
set -euo pipefail
source "$(dirname "$0")/../../packaging/common.sh"
target=${1:?Name a target}
reference=$root/build/release/bin/plandiff-cli
[[ -x $reference ]] || build release plandiff-cli
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
(cd "$packages" && sha256sum --check --quiet "plandiff-cli-$version-$target"*.sha256)
mkdir "$scratch/root" && cd "$scratch/root"
cp -r "$root"/tests/{cases,field,saved,units,gate/receipts} .

case $target in
linux-*)
    cp "$packages/plandiff-cli-$version-$target" plandiff-cli
    ((EUID == 0)) || as_root=(unshare --map-root-user)
    if [[ $target == linux-arm64 ]]; then
        install_missing qemu-user-static
        cp /usr/bin/qemu-aarch64-static .
        emulator=(/qemu-aarch64-static)
    fi
    portable() { "${as_root[@]}" chroot "$scratch/root" "${emulator[@]}" /plandiff-cli "$@"; }
    ;;
windows-x86_64)
    install_missing wine wine64 bsdutils
    export WINEPREFIX=$scratch/wine WINEDLLOVERRIDES='mscoree,mshtml=' WINEDEBUG=-all LC_ALL=C.UTF-8
    cp "$packages/plandiff-cli-$version-$target.exe" plandiff-cli.exe
    cp "$root/build/$target/bin/fake-tool.exe" tofu.exe
    mkdir "$WINEPREFIX" && wineserver --persistent && wineboot --init &>/dev/null
    trap 'wineserver --kill; wineserver --wait; rm -rf "$scratch"' EXIT
    portable() { wine plandiff-cli.exe "$@"; }
    ;;
esac

checks=0
expect() {
    local what=$1
    shift
    "$@" || { echo "$target: $what" >&2 && exit 1; }
    ((++checks))
}

# same ARGUMENT...: both programs read the file $input.
same() {
    local wanted=0 got=0
    "$reference" "$@" <"${input:-/dev/null}" >"$scratch/wanted" 2>&1 || wanted=$?
    portable "$@" < <(cat "${input:-/dev/null}") >"$scratch/got" 2>&1 || got=$?
    expect "the output differs for: $*" diff -a "$scratch/wanted" "$scratch/got"
    expect "exit $got and not $wanted for: $*" test "$got" = "$wanted" -a "$got" != "${forbidden:-2}"
}

for case in cases/*/ field/*/; do
    name=$(basename "$case")
    mkdir -p "all/left/$name" "all/right/$name"
    cp "$case/left.json" "all/left/$name/plan.json"
    cp "$case/right.json" "all/right/$name/plan.json"
    same diff "$case"{left,right}.json --color always
done
for format in text json markdown html; do
    same diff all/{left,right} --format $format --all
    same diff units/{left,right} --format $format
done
for case in saved/*/; do
    same diff "$case"{left,right}.tfplan --direct --format json
done

plan=cases/variable-changed/left.json
expect "a pinned fingerprint" grep -qF "$(portable fingerprint $plan)" cases/variable-changed/case.json
printf key >key
same approve $plan --source rev --key-file key --scheme edits1 -o -
same approve $plan --source rev --key-file key --scheme edits2 -o -
cp "$scratch/got" receipt
same verify $plan --source rev --key-file key --receipt receipt
same verify cases/variable-changed/right.json --source rev --key-file key --receipt receipt
same verify units/left --source rev --key-file key --receipt receipts/v3-folder.json
forbidden=0 same diff $plan missing.json

gzip <$plan >binary.gz
input=binary.gz same canonical -
mkdir 'żółć 計画 🌍'
cp $plan 'żółć 計画 🌍/план.json'
mkdir 'żółć 計画 🌍/модуль' && cp $plan 'żółć 計画 🌍/модуль/план.json'
same diff 'żółć 計画 🌍' 'żółć 計画 🌍/модуль'
same approve 'żółć 計画 🌍' --source rev --key-file key -o -
same diff 'żółć 計画 🌍/план.json' $plan
echo old >'żółć 計画 🌍/отчёт' && ln 'żółć 計画 🌍/отчёт' before
portable diff 'żółć 計画 🌍/план.json' $plan -o 'żółć 計画 🌍/отчёт'
expect "a report in a Unicode file" cmp "$scratch/wanted" 'żółć 計画 🌍/отчёт'
expect "the file is replaced, not rewritten" grep -qx old before
forbidden=0 same diff $plan $plan -o cases/../$plan
forbidden=0 same diff $plan $plan -o $plan

if [[ $target == windows-x86_64 ]]; then
    coloured() { TERM=xterm script -qc "$1 wine plandiff-cli.exe diff $plan cases/variable-changed/right.json" /dev/null | grep -qaE '\[(1;)?3[0-7]m'; }
    expect "colour on a console" coloured ''
    expect "none under NO_COLOR" test -z "$(coloured NO_COLOR=1 && echo coloured)"

    cp saved/tf-target/left.json shown.json
    wanted=$("$reference" fingerprint shown.json)
    expect "a saved plan is converted" test "$(WINEPATH=. portable fingerprint saved/tf-target/left.tfplan)" = "$wanted"
    expect "a piped one too" test "$(portable fingerprint - --tool ./tofu <saved/tf-target/left.tfplan)" = "$wanted"
    expect "and its copy is removed" test -z "$(find "$WINEPREFIX" -name 'plandiff-*')"

    has_stopped() { sleep 1 && cp pulse earlier && sleep 1 && cmp -s pulse earlier; }
    for ending in 'rm linger' 'wine taskkill /f /im plandiff-cli.exe'; do
        rm -f pulse && touch linger
        portable fingerprint saved/tf-target/left.tfplan --tool ./tofu >/dev/null &
        expect "the provider starts" timeout 60 bash -c 'until [[ -s pulse ]]; do sleep 0.1; done'
        $ending >/dev/null
        wait || true
        expect "the provider ends after: $ending" has_stopped
    done
fi
echo "$target: $checks checks passed."
