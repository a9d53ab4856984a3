#!/usr/bin/env bash
# run.sh [SECONDS [TARGET...]]: builds the fuzz targets and runs each for that long (default 600).
# Findings land in build/fuzz/; keep each one as a test.
set -euo pipefail
source "$(dirname "$0")/../../packaging/common.sh"
cd "$root"
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]})) || targets=(reader address receipt rules embedded documents saved hcl compare)

install_missing "${build_packages[@]}" clang-19 llvm-19 libclang-rt-19-dev unzip
build fuzz "${targets[@]/#/fuzz_}"

corpus=build/fuzz/corpus
mkdir -p "$corpus"/{reader,address,receipt,rules,embedded,documents,saved,hcl,compare}
cp tests/inputs/* "$corpus/reader"
cp tests/gate/receipts/*.json "$corpus/receipt"
cp tests/gate/receipts/*.yaml "$corpus/rules"
printf '%s' 'module.a["x.]\"y"].module.b[0].data.aws_ami.base["k"]' >"$corpus/address/nested"
plan=tests/cases/variable-changed/left.json
gzip -c "$plan" >"$corpus/reader/gzip"
iconv -t UTF-16 "$plan" >"$corpus/reader/utf16"
{ printf '[command]x\n10:02:11.482 INFO   [a] b\n\033[0m10:02:11.483 STDOUT [a] tofu: '; cat "$plan"; echo '::debug::x'; } >"$corpus/reader/log"
printf '# c\na: &x {k: [heron-invented-7, "\\x41"]}\nb: *x\nc: !T |\n  {"password":"p"}\n---\nkind: Secret\ndata:\n  a: b\n' >"$corpus/embedded/yaml"
printf '{"a":["%s"],"b":"{\\"c\\":\\"heron-invented-7\\"}"}' "$(base64 -w0 "$corpus/embedded/yaml")" >"$corpus/embedded/json"
gzip -c "$corpus/embedded/json" | base64 >"$corpus/embedded/gzip"
printf '<?xml v="1"?><a id="i"><b>t</b><!--c-->\n<c/></a>\0<a><![CDATA[d]]></a>' >"$corpus/documents/xml"
cp tests/inputs/every-syntax.tf "$corpus/documents"
cp tests/inputs/every-syntax.tf "$corpus/hcl"
printf '{"resource":{"t":{"a":[{"n":"$''{var.v}","lifecycle":{"x":[1]}}]}}}\0{"locals":{"//":1}}' >"$corpus/hcl/json"
for case in tests/saved/*/; do
    seed=$(basename "$case")
    cp "$case/left.tfplan" "$corpus/saved/$seed.zip"
    for member in tfplan tfstate tfconfig/m-/main.tf; do
        unzip -p "$case/right.tfplan" "$member"
        printf '\n-----\n'
    done >"$corpus/saved/$seed"
    { unzip -p "$case/left.tfplan" '*.tf'; printf '\0'; unzip -p "$case/right.tfplan" '*.tf'; } >"$corpus/hcl/$seed"
done
for case in tests/cases/*/ tests/field/*/; do
    seed=$corpus/compare/$(basename "$case")
    { cat "$case/left.json"; printf '\0'; cat "$case/right.json"; } >"$seed"
    if [[ -f $case/schema.json ]]; then
        { cat "$seed"; printf '\0'; cat "$case/schema.json"; } >"$seed-schema"
    fi
done

for target in "${targets[@]}"; do
    "build/fuzz/bin/fuzz_$target" "$corpus/$target" -max_total_time="$seconds" -max_len=20000 -timeout=60 \
        -artifact_prefix="build/fuzz/$target-" -print_funcs=0 -print_final_stats=1
done
