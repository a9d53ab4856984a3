find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)

add_executable(plandiff WIN32 MACOSX_BUNDLE main.cpp ${program_manifest})
target_link_libraries(plandiff PRIVATE plandiff_ui plandiff_convert)

if(APPLE)
    set(icon ${PROJECT_SOURCE_DIR}/packaging/macos/plandiff.icns)
    target_sources(plandiff PRIVATE ${icon})
    set_source_files_properties(${icon} PROPERTIES MACOSX_PACKAGE_LOCATION Resources)
    set_target_properties(plandiff PROPERTIES MACOSX_BUNDLE_INFO_PLIST ${PROJECT_SOURCE_DIR}/packaging/macos/Info.plist.in
                          MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
elseif(WIN32)
    enable_language(RC)
    target_sources(plandiff PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/plandiff.rc)
endif()
