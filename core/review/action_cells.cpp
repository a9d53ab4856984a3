#include "core/review/action_cells.h"

#include "core/base/unicode.h"
#include "core/json/canonical.h"
#include "core/review/value_text.h"

#include <set>

namespace plandiff {
namespace {

void addForcingPaths(Deed& deed, const ResourceChange& entry, const Masker& masker) {
    std::set<std::string> attributes;
    for (const Path& path : entry.change.replacePaths()) {
        const Transition values = entry.change.values().below(path);
        const bool isOnlyUnknown = values.after.holdsUnknown() && looksAlike(values.before, values.after);
        Masker::MaskedPath masked = masker.maskPath(entry.address, path);
        (isOnlyUnknown ? deed.forcedByUnknown : deed.forcedBy).push_back(formatMaskedPath(masked));
        if (!masked.path.empty()) {
            masked.path.resize(1);
            masked.cut = false;
        }
        if (std::string attribute = formatMaskedPath(masked); !isOnlyUnknown && attributes.insert(attribute).second) {
            deed.forcingAttributes.push_back(std::move(attribute));
        }
    }
}

} // namespace

Cell actionCell(const ResourceChange* entry, const Change& change, const Masker& masker) {
    if (entry == nullptr && !change.exists()) {
        return {};
    }
    Deed deed{.createsFirst = change.action() == Action::Replace && change.createsFirst(),
              .forgets = change.forgets(),
              .imports = change.imports()};
    if (const json::Value actions = change.actions(); change.action() == Action::Other && actions.exists()) {
        deed.otherActions =
            printable(actions.size() == 1 && actions.at(0).isString() ? std::string(actions.at(0).text())
                                                                      : json::canonical(actions));
    }
    if (entry != nullptr) {
        deed.movedFrom = printable(entry->previousAddress());
        deed.reason = printable(entry->actionReason());
        addForcingPaths(deed, *entry, masker);
    }
    static const auto plain = std::make_shared<const Deed>();
    return {.action = change.action(),
            .destroys = change.destroys(),
            .deed = deed == *plain ? plain : std::make_shared<const Deed>(std::move(deed))};
}

Row rowOfEntry(const ResourceChange& entry, Topic topic) {
    const std::optional<Address> parsed = parseAddress(entry.address);
    Row row{.kind = RowKind::Subject, .topic = topic, .name = printable(entry.address)};
    row.address = row.name;
    row.module = parsed ? printable(parsed->module) : "";
    if (!entry.deposed.empty()) {
        row.notes.push_back({Say::Deposed, {printable(entry.deposed)}});
    }
    if (isResource(row)) {
        row.type = printable(parsed ? parsed->type : entry.type());
    }
    return row;
}

} // namespace plandiff
