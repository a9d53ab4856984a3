# Stands in for core/dependencies.cmake, with static libraries from the sources that portable_cli.sh has fetched.
enable_language(C)
find_package(Threads REQUIRED)
set(sources ${PLANDIFF_LIBRARY_SOURCES})
set(BUILD_SHARED_LIBS OFF)

# provide(NAME LIBRARY INCLUDES...): under the name that the installed library has.
function(provide name library)
    add_library(${name} INTERFACE IMPORTED GLOBAL)
    target_link_libraries(${name} INTERFACE ${library})
    target_include_directories(${name} SYSTEM INTERFACE ${ARGN})
endfunction()

set(PROTOZERO_HEADERS ${sources}/include)
set(ROBIN_MAP_HEADERS ${sources}/include)
set(MSGPACK_HEADERS ${sources}/include)
set(UTFCPP_HEADERS ${sources}/include)
provide(CLI11::CLI11 "" ${sources}/include)
provide(OpenSSL::Crypto ${PROJECT_BINARY_DIR}/openssl/libcrypto.a ${PROJECT_BINARY_DIR}/openssl/include ${sources}/openssl/include)

add_library(fmt_static STATIC ${sources}/fmtlib/src/format.cc)
target_include_directories(fmt_static PRIVATE ${sources}/fmtlib/include)
provide(fmt::fmt fmt_static ${sources}/fmtlib/include)

add_library(simdjson_static STATIC ${sources}/simdjson/src/simdjson.cpp)
target_include_directories(simdjson_static PRIVATE ${sources}/simdjson/include ${sources}/simdjson/src)
provide(simdjson::simdjson simdjson_static ${sources}/simdjson/include)

file(GLOB re2_sources ${sources}/re2/re2/*.cc)
add_library(re2_static STATIC ${re2_sources} ${sources}/re2/util/rune.cc ${sources}/re2/util/strutil.cc)
target_include_directories(re2_static PRIVATE ${sources}/re2)
target_compile_options(re2_static PRIVATE -w)
provide(PkgConfig::plandiff_re2 re2_static ${sources}/re2)

file(GLOB zlib_sources ${sources}/zlib/*.c)
list(FILTER zlib_sources EXCLUDE REGEX /gz[a-z]+\\.c$)
add_library(zlib_static STATIC ${zlib_sources})
target_compile_definitions(zlib_static PRIVATE fdopen=fdopen) # or zlib defines it away, as for the classic Mac OS
provide(ZLIB::ZLIB zlib_static ${sources}/zlib)

add_subdirectory(${sources}/libuv1 libuv EXCLUDE_FROM_ALL)
provide(PkgConfig::plandiff_uv uv_a ${sources}/libuv1/include)

set(BUILD_TESTING OFF CACHE BOOL "")
add_subdirectory(${sources}/libyaml libyaml EXCLUDE_FROM_ALL)
provide(PkgConfig::plandiff_yaml yaml ${sources}/libyaml/include)

foreach(option ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL ENABLE_WINDOWS_CRYPTO ENABLE_BZIP2
               ENABLE_LZMA ENABLE_ZSTD BUILD_TOOLS BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC)
    set(${option} OFF CACHE BOOL "")
endforeach()
set(ZLIB_INCLUDE_DIR ${sources}/zlib)
set(ZLIB_LIBRARY zlib_static)
add_subdirectory(${sources}/libzip libzip EXCLUDE_FROM_ALL)
provide(PkgConfig::plandiff_zip zip ${sources}/libzip/lib ${PROJECT_BINARY_DIR}/libzip)
