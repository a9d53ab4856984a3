// Conversions at the widgets' edge. Core speaks UTF-8 and paths are bytes, whatever the locale.
#pragma once

#include <QString>

#include <filesystem>
#include <string>
#include <string_view>

namespace plandiff::ui {

QString toQt(std::string_view text);
std::filesystem::path toPath(const QString& text);
/// Safe to show: one line, with no control characters.
QString shownPath(const std::filesystem::path& path);
QString shownName(std::string_view name);
/// Without its folder.
QString shownFileName(std::string_view path);

/// Qt guesses whether a tooltip is markup. This one shows `text` as it is.
QString plainToolTip(const QString& text);
/// For menus and buttons, where `&` would mark a shortcut.
QString withoutMnemonics(QString text);
/// For messages of core, which are written for a terminal: with quotes for backticks, and the window's names for flags.
QString forWindow(QString text);

/// With its first letter in upper case.
std::string capitalized(std::string_view text);

} // namespace plandiff::ui
