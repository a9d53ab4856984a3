#include "core/secrets/former_secrets.h"

#include "core/plan/edit_tree.h"
#include "core/secrets/credential_blocks.h"
#include "core/text/text_diff.h"

#include <algorithm>
#include <utility>

namespace plandiff {
namespace {

constexpr char gap = '\0';

/// `after` with a gap for each secret that `before` lacks. Empty if there is none.
std::string withGapsForNewSecrets(std::string_view before, std::string_view after, const SecretText& secrets) {
    if (secrets.isSecret(after)) {
        return {gap};
    }
    std::vector<Span> spans = secrets.find(after);
    if (spans.empty()) {
        return {};
    }
    std::unordered_set<std::string_view> kept;
    std::ranges::for_each(secrets.find(before), [&](Span span) { kept.insert(textAt(before, span)); });
    std::erase_if(spans, [&](Span span) { return kept.contains(textAt(after, span)); });
    return spans.empty() ? "" : withSpansReplaced(after, merged(spans), {&gap, 1});
}

/// False for most edits, which spares building their trees.
bool mayReplaceBySecret(json::Value before, json::Value after, const SecretText& secrets) {
    if (!before.isSet() || json::equal(before, after)) {
        return false;
    }
    if (after.isString()) {
        return secrets.isSecret(after) || !secrets.find(after.text()).empty() || takeAnyApart(after.text()).document;
    }
    bool found = after.isArray();
    json::forEachKey(before, after, [&](std::string_view, json::Value was, json::Value now) {
        found = found || mayReplaceBySecret(was, now, secrets);
    });
    return found;
}

class FormerSecretFinder {
public:
    explicit FormerSecretFinder(const SecretText& secrets) : m_secrets(secrets) {}

    void visit(const Edit& edit) {
        const auto& [before, after] = edit.values;
        if (before.isMarked() || after.isMarked()) {
            return;
        }
        std::ranges::for_each(edit.children, [&](const Edit& child) { visit(child); });
        if (edit.children.empty() && before.value().isString() && after.value().isString() &&
            !m_secrets.isSecret(before.value())) {
            addWhatGapsReplace(before.value().text(),
                               withGapsForNewSecrets(before.value().text(), after.value().text(), m_secrets));
        }
    }

    std::vector<std::string> take() { return std::move(m_found); }

private:
    using Lines = PerSide<std::vector<std::string_view>>;

    void addWhatGapsReplace(std::string_view before, const std::string& after) {
        if (after.empty()) {
            return;
        }
        const Lines lines{split(before, '\n'), split(after, '\n')};
        Lines stretch;
        for (const AlignedLine& line : diffLines(lines).lines) {
            if (!line.changed) {
                addStretch(std::exchange(stretch, {}));
            }
            for (const Side side : bothSides) {
                if (line.changed && line.indexes[side]) {
                    stretch[side].push_back(lines[side][*line.indexes[side]]);
                }
            }
        }
        addStretch(stretch);
    }

    /// Where as many lines come as go, each stands for one, and an edit to the next line stays readable.
    void addStretch(const Lines& stretch) {
        if (stretch.left.size() == stretch.right.size()) {
            for (std::size_t i = 0; i < stretch.left.size(); ++i) {
                add(stretch.left[i], stretch.right[i]);
            }
        } else if (!stretch.left.empty() && !stretch.right.empty()) {
            const auto texts = each(
                stretch, [](const std::vector<std::string_view>& own) { return join({own.begin(), own.end()}, "\n"); });
            add(texts.left, texts.right);
        }
    }

    void add(std::string_view before, std::string_view after) {
        if (after.find(gap) == std::string_view::npos) {
            return;
        }
        const std::string_view replacedPart = trimmed(textAt(before, changedSpan(before, after).left));
        // A short text is not looked for inside others, so its whole line stands for it.
        const std::string_view former =
            replacedPart.empty() || replacedPart.size() >= SecretText::shortestInside ? replacedPart : trimmed(before);
        // `none` and `admin` would be hidden everywhere.
        if (former.size() >= SecretText::shortestInside ||
            (former.size() >= SecretText::shortestWord && std::ranges::any_of(former, isDigit))) {
            m_found.emplace_back(former);
        }
    }

    const SecretText& m_secrets;
    std::vector<std::string> m_found;
};

} // namespace

std::vector<std::string> findFormerSecrets(const Plan& plan, const SecretText& secrets) {
    if (secrets.wholeTexts().empty()) {
        return {};
    }
    FormerSecretFinder finder(secrets);
    for (const ChangeList* list : {&plan.changes(), &plan.drift()}) {
        for (const ResourceChange& entry : *list) {
            const auto mayGetSecret = [&](std::string_view attribute) {
                const Transition values = entry.change.values().member(attribute);
                return mayReplaceBySecret(values.before.value(), values.after.value(), secrets);
            };
            if (entry.change.alters() &&
                (!entry.change.before().isObject() || std::ranges::any_of(entry.editedAttributes(), mayGetSecret))) {
                finder.visit(editTree(entry, nullptr));
            }
        }
    }
    for (const json::Value output : plan.root()["output_changes"]) {
        finder.visit(editTree(Change(output).values()));
    }
    return finder.take();
}

} // namespace plandiff
