#!/usr/bin/env bash
# release_files.sh REPOSITORY_URL BUILT RELEASE: the last step of release.sh. It packs what the other scripts have built
# in the folder BUILT under a release's names, and adds the source, a Homebrew formula and one file of checksums.
set -euo pipefail
source "$(dirname "$0")/common.sh"
repository=${1%/} built=$(realpath "$2") release=$(realpath -m "$3")
[[ $repository =~ ^[a-z]+://[A-Za-z0-9._~:/-]+$ ]] || fail "$repository is not the address of a repository."
[[ $built != "$release" ]] || fail "The release needs a folder of its own."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
files=$scratch/files
mkdir "$files"

# pack_cli TARGET PLATFORM: the program lies at the top of its archive, where installers look for it.
pack_cli() {
    local suffix='' archive=$files/plandiff-cli_${version}_$2
    [[ $1 != windows-* ]] || suffix=.exe
    mkdir "$scratch/$1" && cd "$scratch/$1"
    install -m 755 "$built/plandiff-cli-$version-$1$suffix" "plandiff-cli$suffix"
    install -m 644 "$built/plandiff-cli-$version-$1$suffix.licences.txt" licences.txt
    if [[ $suffix ]]; then
        cmake -E tar cf "$archive.zip" --format=zip plandiff-cli.exe licences.txt
    else
        tar --owner=0 --group=0 -czf "$archive.tar.gz" plandiff-cli licences.txt
    fi
}

pack_cli linux-x86_64 linux_amd64
pack_cli linux-arm64 linux_arm64
pack_cli macos-arm64 darwin_arm64
pack_cli windows-x86_64 windows_amd64

cd "$files"
cp "$built/plandiff-$version-linux-x86_64-portable.tar.gz" "plandiff_${version}_linux_amd64.tar.gz"
cp "$built/plandiff-$version-windows-x86_64.zip" "plandiff_${version}_windows_amd64.zip"
cp "$built"/plandiff{,-cli}_"$version"_amd64.deb .
sources=plandiff_${version}_source.tar.gz
git -C "$root" archive --prefix="plandiff-$version/" --output="$files/$sources" HEAD
sed -e "s|@REPOSITORY@|$repository|g" -e "s|@VERSION@|$version|g" -e "s|@SHA256@|$(sha256sum "$sources" | cut -c-64)|" \
    "$root/packaging/homebrew/plandiff.rb.in" >plandiff.rb
sha256sum -- * >"$scratch/SHA256SUMS"

# An earlier release's files would be published with these.
mkdir -p "$release"
rm -f "$release"/plandiff{,-cli}_*
mv -- * "$scratch/SHA256SUMS" "$release"
printf '%s\n' "$release"/*
