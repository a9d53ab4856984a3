name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    # The portable files are built from Debian 12's sources, and need only its glibc.
    container: debian:12
    steps:
      # Without git, the checkout would be no repository.
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends bzip2 ca-certificates git xz-utils
      - uses: actions/checkout@v7
      - name: Check that the tag is the version
        run: |
          git config --global --add safe.directory "$PWD"
          grep "^project(plandiff VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - uses: mlugg/setup-zig@v2
        with:
          version: 0.13.0
          use-cache: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: packaging/release.sh "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: build/dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum --check SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
