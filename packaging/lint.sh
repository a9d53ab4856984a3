#!/usr/bin/env bash
# lint.sh [FILE...]: clang-format and clang-tidy on all C++, or on those sources, and shellcheck on the scripts.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

install_missing "${build_packages[@]}" git clang-19 clang-format-19 clang-tidy-19 shellcheck g++-mingw-w64-x86-64-posix

git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format-19 --dry-run --Werror
git ls-files -z '*.sh' '*.bash' .ci/run | xargs -0 shellcheck --external-sources --source-path=SCRIPTDIR

if command -v actionlint >/dev/null; then
    actionlint docs/recipes/github-actions.yml .github/workflows/*.yml
else
    echo "actionlint is not on PATH, so the GitHub workflows are not checked." >&2
fi

build lint test_mocs
sources=("$@")
if ((!$#)); then
    # Most of clang-tidy's time goes to library headers, so it reads a folder as one file wherever the compiler does.
    mapfile -t folders < <(find build/lint -path '*/Unity/*.cxx')
    mapfile -t others < <(git ls-files '*.cpp' | grep -vxFf <(sed -n "s,^#include \"$root/\(.*\)\",\1,p" "${folders[@]}"))
    sources=("${folders[@]}" "${others[@]}")
fi
# The one source for Windows needs MinGW's headers. Of the system's, it takes only libuv's.
windows=core/platform/native/windows.cpp
clang-tidy-19 --quiet $windows -- --target=x86_64-w64-mingw32 -std=c++20 -I. -idirafter /usr/include -DNOMINMAX 2>/dev/null
printf '%s\0' "${sources[@]}" | { grep -zvxF $windows || true; } | xargs -0 -r -n 1 -P "$(nproc)" clang-tidy-19 -p build/lint --quiet 2> >(grep -v 'warnings\? generated' >&2)
echo "Lint passed."
