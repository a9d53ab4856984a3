#!/usr/bin/env bash
# install.sh REPOSITORY_URL VERSION SHA256: the step of action.yml. Nothing is unpacked unless the checksum is right.
set -euo pipefail
repository=$1 version=${2:?The input version is empty} expected=${3:?The input sha256 is empty}
version=${version#v}

case $RUNNER_OS-$RUNNER_ARCH in
Linux-X64) platform=linux_amd64.tar.gz ;;
Linux-ARM64) platform=linux_arm64.tar.gz ;;
macOS-ARM64) platform=darwin_arm64.tar.gz ;;
Windows-X64) platform=windows_amd64.zip ;;
*) echo "::error::There is no plandiff-cli for $RUNNER_OS on $RUNNER_ARCH." && exit 1 ;;
esac

archive=plandiff-cli_${version}_$platform
folder=$RUNNER_TEMP/plandiff-cli-$version
mkdir -p "$folder" && cd "$folder"
curl --fail --silent --show-error --location --retry 3 --output "$archive" "$repository/releases/download/v$version/$archive"

actual=$(openssl dgst -sha256 -r "$archive" | cut -c-64)
if [[ $actual != "$expected" ]]; then
    echo "::error::The checksum of $archive is $actual, not $expected."
    exit 1
fi

if [[ $archive == *.zip ]]; then unzip -oq "$archive"; else tar -xzf "$archive"; fi
echo "$folder" >>"$GITHUB_PATH"
