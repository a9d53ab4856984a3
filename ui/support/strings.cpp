#include "ui/support/strings.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/platform/files.h"

#include <QRegularExpression>

namespace plandiff::ui {

QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::filesystem::path toPath(const QString& text) {
    return platform::pathFrom(text.toStdString());
}

QString shownName(std::string_view name) {
    return toQt(printable(name));
}

QString shownPath(const std::filesystem::path& path) {
    return shownName(path.string());
}

QString shownFileName(std::string_view path) {
    return shownPath(platform::pathFrom(path).filename());
}

QString plainToolTip(const QString& text) {
    constexpr qsizetype mostCharacters = 1000;
    if (text.isEmpty()) {
        return {};
    }
    const QString shown = text.size() > mostCharacters ? text.left(mostCharacters) + u'…' : text;
    const bool wraps = shown.size() > 100;
    return toQt(wraps ? "<p style='white-space:pre-wrap'>" : "<p style='white-space:pre'>") + shown.toHtmlEscaped() +
           toQt("</p>");
}

QString withoutMnemonics(QString text) {
    return text.replace(u'&', toQt("&&"));
}

QString forWindow(QString text) {
    for (const auto& [flag, words] : {std::pair{"with --key-file", "with a key file"},
                                      {"the same --key-file", "the same key file"},
                                      {"with --rules", "with Review ▸ Use a Rules File"},
                                      {"with --schema", "with File ▸ Use a Provider Schema"},
                                      {"with --scheme ", "with the scheme "},
                                      {"--rules", "rules"}}) {
        text.replace(toQt(flag), toQt(words));
    }
    static const QRegularExpression code(toQt("`([^`]*)`"));
    return text.replace(code, toQt("“\\1”"));
}

std::string capitalized(std::string_view text) {
    std::string result(text);
    if (!result.empty() && isLower(result.front())) {
        result.front() = static_cast<char>(result.front() - 'a' + 'A');
    }
    return result;
}

} // namespace plandiff::ui
