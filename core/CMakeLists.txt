set(style_sheet ${PROJECT_SOURCE_DIR}/resources/report.css)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${style_sheet})
file(READ ${style_sheet} REPORT_STYLE)
configure_file(report/report_style.h.in generated/report_style.h @ONLY)

# A later row overrules an earlier one, so the habits that most providers share come first.
foreach(name habits aws azurerm google kubernetes helm vault
        aws-risks azurerm-risks google-risks kubernetes-risks vault-risks)
    set(table ${PROJECT_SOURCE_DIR}/resources/knowledge/${name}.txt)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
    file(READ ${table} text)
    string(APPEND TABLE_TEXTS "R\"table(${text})table\"sv,\n")
endforeach()
configure_file(knowledge/table_texts.h.in generated/table_texts.h @ONLY)

set(secret_names ${PROJECT_SOURCE_DIR}/resources/knowledge/secrets.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${secret_names})
file(READ ${secret_names} SECRET_NAMES_TEXT)
configure_file(knowledge/secret_names_text.h.in generated/secret_names_text.h @ONLY)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER core_sources EXCLUDE REGEX "^platform/native/")
add_library(plandiff_core STATIC ${core_sources})
target_sources(plandiff_core PRIVATE platform/native/$<IF:$<BOOL:${WIN32}>,windows,posix>.cpp)
plandiff_unite_by_folder(plandiff_core)
add_library(plandiff::core ALIAS plandiff_core)
set_target_properties(plandiff_core PROPERTIES EXPORT_NAME core)
target_compile_features(plandiff_core PUBLIC cxx_std_20)
target_include_directories(plandiff_core
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/plandiff>
    PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(plandiff_core SYSTEM PRIVATE ${PROTOZERO_HEADERS} ${MSGPACK_HEADERS} ${ROBIN_MAP_HEADERS}
                           ${UTFCPP_HEADERS})
target_compile_definitions(plandiff_core PUBLIC PLANDIFF_VERSION="${PROJECT_VERSION}")
target_link_libraries(plandiff_core PUBLIC Threads::Threads PRIVATE
    fmt::fmt OpenSSL::Crypto PkgConfig::plandiff_re2 PkgConfig::plandiff_uv PkgConfig::plandiff_yaml PkgConfig::plandiff_zip
    simdjson::simdjson ZLIB::ZLIB)

# Parsing these is most of the cost of each file.
target_precompile_headers(plandiff_core PRIVATE <fmt/format.h> <algorithm> <filesystem> <functional> <future> <map> <memory> <set>
                          <span> <unordered_map> <unordered_set> <variant>)

if(PLANDIFF_LIBRARY_SOURCES)
    return()
endif()
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/plandiff)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(plandiff-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS plandiff_core EXPORT plandiff-targets ARCHIVE COMPONENT library)
install(DIRECTORY . DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/plandiff/core COMPONENT library FILES_MATCHING PATTERN *.h)
install(EXPORT plandiff-targets NAMESPACE plandiff:: DESTINATION ${package_folder} COMPONENT library)
install(FILES plandiff-config.cmake dependencies.cmake ${CMAKE_CURRENT_BINARY_DIR}/plandiff-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)
