#include "ui/state/open_pair.h"

#include "core/platform/files.h"
#include "ui/support/strings.h"

namespace plandiff::ui {

ExplainOptions OpenPair::completed(ExplainOptions options) const {
    options.schema = schema.schema;
    options.rules = options.rules ? options.rules : rules.rules;
    options.trustsMarks = trustsMarks;
    options.secretsKnown = overview ? overview->folders->report.secrets : nullptr;
    options.namesIdleRules = !overview;
    return options;
}

Report OpenPair::makeReport(ExplainOptions options) const {
    options = completed(std::move(options));
    return isPair() ? explain(each(inputs, &PlanInput::plan), options)
                    : describe(inputs.left.plan ? inputs.left.plan : inputs.right.plan, options);
}

Report OpenPair::describeSide(Side side, const Job& job) const {
    return describe(inputs[side].plan, completed({.job = job, .beside = inputs[opposite(side)].plan}));
}

std::string scopeOf(const std::filesystem::path& left) {
    std::error_code ignored;
    return (absolute(left, ignored) / "").lexically_normal().string();
}

std::string OpenPair::scope() const {
    if (const OpenFolders* open = openFolders()) {
        return scopeOf(open->paths.left);
    }
    const PlanInput& first = inputs.left.plan ? inputs.left : inputs.right;
    return first.path.empty() ? first.plan->fingerprint().hex : scopeOf(first.path);
}

std::vector<StampedFile> OpenPair::files() const {
    std::vector<StampedFile> result{{inputs.left.path, inputs.left.stamp},
                                    {inputs.right.path, inputs.right.stamp},
                                    {schema.path, schema.stamp},
                                    {rules.path, rules.stamp}};
    std::erase_if(result, [](const StampedFile& file) { return file.path.empty(); });
    return result;
}

PerSide<QString> OpenPair::titles() const {
    if (const OpenFolders* open = openFolders()) {
        return distinctNames(
            each(open->paths, [](const std::filesystem::path& path) { return (path / "").parent_path(); }));
    }
    return distinctNames(perSide([this](Side side) {
        return inputs[side].plan ? platform::pathFrom(inputs[side].plan->name()) : std::filesystem::path();
    }));
}

PerSide<QString> distinctNames(const PathPair& paths) {
    const auto parts = perSide([&](Side side) { return shownPath(paths[side]).split(u'/'); });
    qsizetype kept = 1;
    const auto tail = [&](Side side) {
        return parts[side].mid(std::max<qsizetype>(0, parts[side].size() - kept)).join(u'/');
    };
    while (parts.left != parts.right && tail(Side::Left) == tail(Side::Right)) {
        ++kept;
    }
    return perSide(tail);
}

QString pairTitle(const PerSide<QString>& names) {
    const auto orNone = [](const QString& name) { return name.isEmpty() ? toQt("(none)") : name; };
    return orNone(names.left) + toQt(" ↔ ") + orNone(names.right);
}

} // namespace plandiff::ui
