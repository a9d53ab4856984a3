find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg OPTIONAL_COMPONENTS DBus)

add_library(plandiff_ui STATIC
    command_line.cpp
    main_window.cpp
    charts/bar_chart.cpp
    charts/bar_data.cpp
    charts/charts_pane.cpp
    commands/copy_commands.cpp
    commands/export_commands.cpp
    commands/filter_commands.cpp
    commands/finder_files.cpp
    commands/go_commands.cpp
    commands/load_feedback.cpp
    commands/menus.cpp
    commands/offered_data.cpp
    commands/open_commands.cpp
    commands/review_commands.cpp
    commands/shortcuts.cpp
    commands/unit_commands.cpp
    commands/view_commands.cpp
    commands/workspace.cpp
    details/detail_pane.cpp
    details/document_writer.cpp
    details/lines_model.cpp
    details/lines_view.cpp
    details/row_details.cpp
    details/secret_view.cpp
    details/shown_text.cpp
    details/source_pane.cpp
    details/why_pane.cpp
    dialogs/about.cpp
    dialogs/conversion_dialog.cpp
    dialogs/expect_dialog.cpp
    dialogs/file_dialog.cpp
    dialogs/fingerprint_dialog.cpp
    dialogs/finish_dialog.cpp
    dialogs/help.cpp
    dialogs/key_field.cpp
    dialogs/receipt_dialog.cpp
    dialogs/rules_dialog.cpp
    export/exporter.cpp
    export/pdf_pages.cpp
    export/pdf_report.cpp
    models/filter.cpp
    models/outline.cpp
    models/outline_model.cpp
    models/row_text.cpp
    models/stops.cpp
    panes/comparison_page.cpp
    panes/drop_target.cpp
    panes/filter_bar.cpp
    panes/lower_pane.cpp
    panes/message_bar.cpp
    panes/note_bar.cpp
    panes/offer_bar.cpp
    panes/plan_header.cpp
    panes/progress_pane.cpp
    panes/search_box.cpp
    panes/sidebar.cpp
    panes/verdict_banner.cpp
    panes/welcome_page.cpp
    state/breakdown.cpp
    state/controller.cpp
    state/examples.cpp
    state/file_watcher.cpp
    state/folder_overview.cpp
    state/gate.cpp
    state/loading.cpp
    state/open_pair.cpp
    state/remark_store.cpp
    state/review_index.cpp
    state/review_marks.cpp
    state/settings.cpp
    state/viewed_store.cpp
    support/job_runner.cpp
    support/marked_string.cpp
    support/release.cpp
    support/strings.cpp
    theme/colours.cpp
    theme/icons.cpp
    theme/theme.cpp
    tree/diff_view.cpp
    tree/overview_bar.cpp
    tree/row_delegate.cpp
    tree/row_picture.cpp
    tree/sticky_heading.cpp
    widgets/card.cpp
    widgets/cell_writer.cpp
    widgets/chip.cpp
    widgets/grouping_box.cpp
    widgets/labels.cpp
    widgets/ruled_splitter.cpp
    widgets/strip.cpp)
plandiff_unite_by_folder(plandiff_ui)
set_target_properties(plandiff_ui PROPERTIES AUTOMOC ON)
target_link_libraries(plandiff_ui PUBLIC plandiff_core Qt6::Widgets PRIVATE CLI11::CLI11 fmt::fmt Qt6::Charts Qt6::Svg)

# Parsing these is most of the cost of each file.
target_precompile_headers(plandiff_ui PRIVATE <fmt/format.h> <QBoxLayout> <QLabel> <QMenu> <QPainter> <QTextLayout> <QTimer>
                          <filesystem> <future> <map> <set> <unordered_set>)

# From 6.5 on, Qt itself knows whether the desktop is dark.
if(Qt6_VERSION VERSION_LESS 6.5 AND TARGET Qt6::DBus)
    target_link_libraries(plandiff_ui PUBLIC Qt6::DBus)
    target_compile_definitions(plandiff_ui PUBLIC PLANDIFF_DESKTOP_PORTAL)
endif()

file(GLOB resources CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/resources/icons/*.svg ${PROJECT_SOURCE_DIR}/resources/examples/*.json)
qt_add_resources(plandiff_ui window PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
