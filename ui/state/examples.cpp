#include "ui/state/examples.h"

#include "ui/support/strings.h"

#include <QResource>

namespace plandiff::ui {

Request requestFor(const Example& example) {
    return {.plans = perSide([&](Side side) {
                const std::string name = concat(example.id, "-", nameOf(side), ".json");
                const QByteArray bytes = QResource(toQt(concat(":/examples/", name))).uncompressedData();
                return std::optional(PlanInput{.source = sourceFromBytes(name, bytes.toStdString())});
            })};
}

} // namespace plandiff::ui
