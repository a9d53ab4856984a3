name: Build

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    env:
      CI: "true"
    steps:
      - uses: actions/checkout@v7
      - run: packaging/test.sh
      - run: packaging/package.sh
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: build/packages

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v7
      - run: >-
          brew install ninja pkgconf qt openssl@3 simdjson fmt libuv libyaml libzip cli11 utf8cpp protozero msgpack-cxx
          robin-map re2
      - run: cmake --preset release && cmake --build --preset release
      # The others use Linux's /proc, GNU tools or Linux's keys.
      - run: ctest --preset release --exclude-regex '^(cli|convert|faults|manual|release|window_.*)$'
      - run: packaging/macos_archive.sh
      - uses: actions/upload-artifact@v7
        with:
          name: macos
          path: build/packages

  windows:
    runs-on: windows-2022
    defaults:
      run:
        shell: msys2 {0}
    env:
      # The others use a POSIX shell as a stand-in for Terraform, or POSIX paths.
      SUITES: callouts cases chains compare embedded field fingerprint folds json model plan secrets sources tree truth
    steps:
      - uses: actions/checkout@v7
      - uses: actions/checkout@v7
        with:
          repository: mapbox/protozero
          ref: v1.7.1
          path: build/protozero
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: >-
            gcc:p cmake:p ninja:p pkgconf:p qt6-base:p qt6-charts:p qt6-svg:p openssl:p simdjson:p fmt:p libuv:p
            libyaml:p libzip:p cli11:p utf8cpp:p msgpack-cxx:p robin-map:p re2:p
      - run: |
          cmake --preset release -DPROTOZERO_HEADERS="$PWD/build/protozero/include"
          cmake --build --preset release --target plandiff plandiff-cli core-tests
          ctest --preset release --tests-regex "^(${SUITES// /|})\$"
