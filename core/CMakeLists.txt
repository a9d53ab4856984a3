set(style_sheet ${PROJECT_SOURCE_DIR}/resources/report.css)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${style_sheet})
file(READ ${style_sheet} REPORT_STYLE)
configure_file(report/report_style.h.in generated/report_style.h @ONLY)

add_library(plandiff_core STATIC
    base/bytes.cpp base/error.cpp base/text.cpp base/unicode.cpp
    platform/atomic_file.cpp platform/descriptor.cpp platform/files.cpp platform/huge_pages.cpp platform/process.cpp
    platform/streams.cpp
    json/builder.cpp json/canonical.cpp json/document.cpp json/number.cpp json/parser.cpp json/utf8_check.cpp
    json/writer.cpp
    text/base64.cpp text/embedded.cpp text/escapes.cpp text/inflate.cpp text/respelling.cpp text/sequence_diff.cpp
    text/substitution.cpp text/text_diff.cpp text/yaml.cpp
    input/encoding.cpp input/gzip.cpp input/log_lines.cpp input/look_alikes.cpp input/reader.cpp input/source.cpp
    plan/action.cpp plan/address.cpp plan/change.cpp plan/config_outline.cpp plan/config_value.cpp
    plan/configuration.cpp plan/copies.cpp plan/path.cpp plan/plan.cpp plan/plan_value.cpp plan/provider.cpp
    plan/schema.cpp
    saved/archive.cpp saved/change_text.cpp saved/hcl_constant.cpp saved/hcl_lexer.cpp saved/hcl_outline.cpp
    saved/message.cpp saved/packed_value.cpp saved/plan_facts.cpp saved/saved_plan.cpp saved/state_text.cpp
    fingerprint/digest.cpp fingerprint/edits.cpp fingerprint/edits_form.cpp fingerprint/normalized_plan.cpp
    fingerprint/order_rules.cpp fingerprint/scheme.cpp
    rules/excused_plan.cpp rules/matcher.cpp rules/rule.cpp rules/rules_file.cpp
    compare/alignment.cpp compare/causes.cpp compare/changes.cpp compare/common_form.cpp compare/comparison.cpp
    compare/configuration.cpp compare/consequences.cpp compare/drift.cpp compare/expected.cpp compare/finding.cpp
    compare/inputs.cpp compare/likeness.cpp compare/order.cpp compare/pairing.cpp compare/relation.cpp
    compare/same_edits.cpp compare/saved_differences.cpp compare/sections.cpp compare/source_edits.cpp compare/state.cpp
    compare/value_diff.cpp compare/verdict.cpp
    callouts/crossings.cpp callouts/detectors.cpp callouts/dropped_key.cpp callouts/element_edits.cpp callouts/fight.cpp
    callouts/flip_flop.cpp callouts/likely_rename.cpp callouts/partial_plan.cpp callouts/perpetual_diff.cpp
    callouts/provider_rebind.cpp callouts/rename_matching.cpp callouts/repeats.cpp callouts/set_churn.cpp
    callouts/written_elements.cpp
    secrets/credential_forms.cpp secrets/credential_names.cpp secrets/distinct_values.cpp
    secrets/inline_credentials.cpp secrets/marks.cpp secrets/masker.cpp secrets/masker_strings.cpp
    secrets/needle_index.cpp secrets/public_text.cpp secrets/recent_searches.cpp secrets/secrecy.cpp
    secrets/secret_collector.cpp secrets/secret_text.cpp secrets/source_values.cpp secrets/unplanned_literals.cpp
    secrets/unproven.cpp
    triage/folding.cpp triage/overview.cpp triage/provider_versions.cpp triage/repeated_edits.cpp triage/triage.cpp
    triage/two_states.cpp triage/whole_findings.cpp triage/within_resources.cpp
    present/action_text.cpp present/callout_group.cpp present/cells.cpp present/expected_group.cpp present/explain.cpp
    present/finding_rows.cpp present/flat_groups.cpp present/fold_rows.cpp present/headline.cpp present/line_changes.cpp
    present/nesting.cpp present/order_group.cpp present/review_groups.cpp present/row_digest.cpp present/row_ids.cpp
    present/rule_drafts.cpp present/same_in_both.cpp present/saved_group.cpp present/tree_rows.cpp
    present/value_notes.cpp present/value_rows.cpp present/value_site.cpp present/value_text.cpp present/whole_text.cpp
    units/compare_folders.cpp units/folder_report.cpp units/plan_folder.cpp units/unit_rows.cpp
    report/html.cpp report/json.cpp report/markdown.cpp report/markdown_text.cpp report/render.cpp report/terminal.cpp
    report/text.cpp
    gate/approval.cpp gate/fingerprint_check.cpp gate/folder_approval.cpp gate/guards.cpp gate/plan_parts.cpp
    gate/receipt.cpp)
target_sources(plandiff_core PRIVATE platform/native/$<IF:$<BOOL:${WIN32}>,windows,posix>.cpp)
plandiff_unite_by_folder(plandiff_core)
add_library(plandiff::core ALIAS plandiff_core)
set_target_properties(plandiff_core PROPERTIES EXPORT_NAME core)
target_compile_features(plandiff_core PUBLIC cxx_std_20)
target_include_directories(plandiff_core
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/plandiff>
    PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(plandiff_core SYSTEM PRIVATE ${PROTOZERO_HEADERS} ${MSGPACK_HEADERS} ${ROBIN_MAP_HEADERS})
target_compile_definitions(plandiff_core PUBLIC PLANDIFF_VERSION="${PROJECT_VERSION}")
target_link_libraries(plandiff_core PUBLIC Threads::Threads PRIVATE
    fmt::fmt OpenSSL::Crypto PkgConfig::plandiff_uv PkgConfig::plandiff_yaml PkgConfig::plandiff_zip simdjson::simdjson ZLIB::ZLIB
    $<BUILD_INTERFACE:$<IF:$<TARGET_EXISTS:utf8cpp::utf8cpp>,utf8cpp::utf8cpp,utf8cpp>>)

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
