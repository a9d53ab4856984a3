# What the core links. The installed package includes this file too, since the library is static.
find_package(OpenSSL 3.0 REQUIRED COMPONENTS Crypto)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(plandiff_uv REQUIRED QUIET IMPORTED_TARGET libuv>=1.41)
pkg_check_modules(plandiff_yaml REQUIRED QUIET IMPORTED_TARGET yaml-0.1)
