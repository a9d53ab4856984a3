#include "core/causes/text_changes.h"

#include "core/base/text.h"
#include "core/plan/config_value.h"
#include "core/plan/edit_tree.h"

#include <algorithm>

namespace plandiff {
namespace {

constexpr std::size_t mostChangesOfAWord = 16; // a word that more changes share tells none of them apart
constexpr std::size_t longestSearched = 8192;  // in a longer text, each change would cost a search of all of it

/// A sign goes by its own byte, which no word's hash is.
bool isSign(std::uint64_t token) {
    return token < 128;
}

/// Runs of letters, runs of digits, and signs.
std::vector<std::uint64_t> sortedTokensOf(std::string_view text) {
    std::vector<std::uint64_t> tokens;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        end = start + 1;
        if (!isWordByte(text[start])) {
            if (!isSpace(text[start])) {
                tokens.push_back(static_cast<unsigned char>(text[start]));
            }
            continue;
        }
        while (end < text.size() && isWordByte(text[end]) && isDigit(text[end]) == isDigit(text[start])) {
            ++end;
        }
        tokens.push_back(hashText(text.substr(start, end - start)) | 128U);
    }
    std::ranges::sort(tokens);
    return tokens;
}

PerSide<std::vector<std::uint64_t>> ownTokensOf(const PerSide<std::string>& texts) {
    const auto tokens = each(texts, sortedTokensOf);
    return perSide([&](Side side) {
        std::vector<std::uint64_t> own;
        std::ranges::set_difference(tokens[side], tokens[opposite(side)], std::back_inserter(own));
        own.erase(std::ranges::unique(own).begin(), own.end());
        return own;
    });
}

std::string textOf(const PlanValue& value) {
    std::string text;
    forEachScalar(value, 0, [&](json::Value scalar, std::uint64_t) {
        text.append(text.empty() ? "" : "\n").append(scalarText(scalar));
    });
    return lowerCased(text);
}

/// Too short or too common to prove anything by standing in another text.
bool isCommonplace(std::string_view text) {
    return text.size() < 3 || text == "true" || text == "false";
}

bool hasLine(std::string_view text, std::string_view line) {
    return contains(concat("\n", text, "\n"), concat("\n", line, "\n"));
}

} // namespace

Discrepancy::Discrepancy(const PerSide<PlanValue>& values, std::string_view key) : m_texts(each(values, textOf)) {
    for (const Side side : bothSides) {
        if (!key.empty() && values[side].exists() && !values[opposite(side)].exists()) {
            m_texts[side] = concat(lowerCased(key), "\n", m_texts[side]);
        }
    }
    m_own = ownTokensOf(m_texts);
    m_open = each(m_own, [](const auto& own) { return std::unordered_set<std::uint64_t>(own.begin(), own.end()); });
}

bool Discrepancy::isAccountedFor() const {
    return m_isTouched && m_open.left.empty() && m_open.right.empty();
}

bool Discrepancy::resembles(Side side, const PlanValue& input) const {
    const std::string& own = m_texts[side];
    const std::string other = textOf(input);
    return !own.empty() && (own == other || (!isCommonplace(other) && contains(own, other)) ||
                            (!isCommonplace(own) && contains(other, own)));
}

TextChanges::TextChanges(const PerSide<PlanValue>& values, bool lacksLeft) : m_lacksLeft(lacksLeft) {
    addAll({values.left, values.right}, true);
}

void TextChanges::addLiterals(const PerSide<std::vector<std::string_view>>& literals) {
    for (const Side side : bothSides) {
        for (const std::string_view literal : literals[side]) {
            addOnOneSide(side, literal);
        }
    }
}

void TextChanges::addAll(const Transition& values, bool alsoByIndex) {
    const std::function<void(const Edit&)> visit = [&](const Edit& edit) {
        const auto& [before, after] = edit.values;
        // `count.index` takes elements by their positions, which shift when one comes or goes.
        for (std::size_t i = 0; alsoByIndex && before.isArray() && after.isArray() &&
                                i < std::max(before.value().size(), after.value().size());
             ++i) {
            addAll(edit.values.at(i), false);
        }
        std::ranges::for_each(edit.children, visit);
        if (!edit.children.empty() || !edit.values.changes() || before.isUnknown() || after.isUnknown()) {
            return;
        }
        const PerSide<PlanValue> sides{before, after};
        if (!before.isContainer() && !after.isContainer()) {
            add(each(sides, textOf));
        }
        for (const Side side : bothSides) {
            const auto addAlone = [&](std::string_view text) { addOnOneSide(side, text); };
            if (sides[side].exists() && !sides[opposite(side)].exists()) {
                addAlone(edit.key);
            }
            if (before.isContainer() || after.isContainer()) {
                std::ranges::for_each(sides[side].keys(), addAlone);
                forEachScalar(sides[side], 0, [&](json::Value scalar, std::uint64_t) { addAlone(scalarText(scalar)); });
            }
        }
    };
    visit(editTree(values));
}

void TextChanges::addOnOneSide(Side side, std::string_view text) {
    PerSide<std::string> texts;
    texts[side] = lowerCased(text);
    add(std::move(texts));
}

void TextChanges::add(PerSide<std::string> texts) {
    if (texts.left == texts.right || !m_added.insert(mixHash(hashText(texts.left), hashText(texts.right))).second) {
        return;
    }
    Change change{.own = ownTokensOf(texts)};
    change.texts = std::move(texts);
    for (const Side side : bothSides) {
        for (const std::uint64_t token : change.own[side]) {
            if (std::vector<std::size_t>& changes = m_byWord[side][token]; changes.size() < mostChangesOfAWord) {
                changes.push_back(m_changes.size());
            }
        }
    }
    m_changes.push_back(std::move(change));
}

bool TextChanges::fits(const Change& change, const Discrepancy& discrepancy, Trail trail) const {
    bool showsOnSomeSide = false;
    for (const Side side : bothSides) {
        const std::string& wanted = change.texts[side];
        const std::string& text = discrepancy.m_texts[side];
        if (wanted.empty() || text.empty()) {
            continue;
        }
        const auto isOwn = [&](std::uint64_t token) {
            return (m_lacksLeft || !isSign(token)) && std::ranges::binary_search(discrepancy.m_own[side], token);
        };
        // Within one plan, the old value shares with the new whatever the input's old value shared with its new one.
        const bool differsByIt = m_lacksLeft ? std::ranges::any_of(change.own[side], isOwn)
                                             : std::ranges::all_of(change.own[side], [&](std::uint64_t token) {
                                                   return isSign(token) || isOwn(token);
                                               });
        const bool isProof = trail == Trail::Seen || !isCommonplace(wanted) || text == wanted ||
                             (std::ranges::all_of(wanted, isDigit) && hasLine(text.substr(0, longestSearched), wanted));
        if ((!differsByIt && text != wanted) || !isProof ||
            (text.size() <= longestSearched && !contains(text, wanted))) {
            return false;
        }
        showsOnSomeSide = true;
    }
    return showsOnSomeSide;
}

void TextChanges::strikeOff(const Change& change, Discrepancy& discrepancy, Trail trail) const {
    const bool comesOrGoes = change.texts.left.empty() || change.texts.right.empty();
    const bool isAlone = discrepancy.m_texts.left.empty() || discrepancy.m_texts.right.empty();
    discrepancy.m_isTouched = true;
    for (const Side side : bothSides) {
        std::unordered_set<std::uint64_t>& open = discrepancy.m_open[side];
        // An element is built around what is added, with constants of its own.
        if ((isAlone && (comesOrGoes || trail == Trail::Seen)) || (m_lacksLeft && side == Side::Left)) {
            open.clear();
        }
        // An element that only one plan has differs in all its words, also in those that the input kept.
        for (const std::uint64_t token : isAlone ? sortedTokensOf(change.texts[side]) : change.own[side]) {
            open.erase(token);
        }
        // What joins a list's elements comes and goes with them.
        for (std::uint64_t sign = 0; comesOrGoes && !open.empty() && isSign(sign); ++sign) {
            open.erase(sign);
        }
    }
}

bool TextChanges::accountFor(Discrepancy& discrepancy, Trail trail) const {
    std::unordered_set<std::size_t> tried;
    bool accounts = false;
    for (const Side side : bothSides) {
        for (const std::uint64_t token : discrepancy.m_own[side]) {
            const auto found = m_byWord[side].find(token);
            for (const std::size_t index :
                 found != m_byWord[side].end() ? std::span(found->second) : std::span<const std::size_t>()) {
                if (tried.insert(index).second && fits(m_changes[index], discrepancy, trail)) {
                    strikeOff(m_changes[index], discrepancy, trail);
                    accounts = true;
                }
            }
        }
    }
    return accounts;
}

} // namespace plandiff
