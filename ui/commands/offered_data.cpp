#include "ui/commands/offered_data.h"

#include "ui/support/strings.h"

#include <QMimeData>
#include <QUrl>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

Declined declinedLink() {
    return {toQt("That is a link, and plandiff makes no network calls."),
            toQt("Download the plan, then open the file.")};
}

} // namespace

Offer offerOfFiles(const QStringList& paths, Side side) {
    if (paths.size() > 2) {
        return Declined{toQt(fmt::format("That is {}, and a comparison takes two.", counted(paths.size(), "file"))),
                        toQt("Drop one plan or folder on a side, or two at once.")};
    }

    if (paths.size() == 2) {
        Request request = requestFor(PathPair{toPath(paths[0]), toPath(paths[1])});
        request.ordersByTime = true;
        return request;
    }
    return requestFor(side, {.path = toPath(paths.front())});
}

Offer offerOf(const QMimeData& offered, const QString& text, Side side, std::string_view textName) {
    QStringList paths;
    for (const QUrl& url : offered.urls()) {
        if (!url.isLocalFile()) {
            return declinedLink();
        }
        paths << url.toLocalFile();
    }
    if (!paths.isEmpty()) {
        return offerOfFiles(paths, side);
    }
    const QStringView words = QStringView(text).trimmed();
    if (words.empty()) {
        return Declined{toQt("There is no text or file to open."),
                        toQt("Copy the output of terraform show -json, or the file that holds it.")};
    }
    if (words.startsWith(u"https://") || words.startsWith(u"http://")) {
        return declinedLink();
    }
    return requestFor(side, {.supply = [text, name = std::string(textName)] {
                          const QByteArray bytes = text.toUtf8();
                          return sourceFromBytes(name, std::string_view(bytes.data(), bytes.size()));
                      }});
}

} // namespace plandiff::ui
