#include "ui/state/examples.h"

#include "ui/support/strings.h"

#include <QResource>

#include <fmt/format.h>

namespace plandiff::ui {

Request requestFor(const Example& example) {
    return {.plans = perSide([&](Side side) {
                const std::string name = fmt::format("{}-{}.json", example.id, nameOf(side));
                const QByteArray bytes = QResource(toQt(concat(":/examples/", name))).uncompressedData();
                return std::optional(PlanInput{.source = sourceFromBytes(name, bytes.toStdString())});
            })};
}

} // namespace plandiff::ui
