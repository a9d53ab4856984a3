#include "core/plan/traversal.h"

namespace plandiff {
namespace {

class TraversalReader {
public:
    void add(HclToken::Kind kind, std::string_view text) {
        if (kind == HclToken::Kind::Space) {
            return;
        }
        m_code.push_back({kind, text});
        if (isSign(m_code.size() - 1, "[")) {
            m_open.push_back(m_code.size() - 1);
        } else if (isSign(m_code.size() - 1, "]") && !m_open.empty()) {
            m_code[m_open.back()].closedAt = m_code.size() - 1;
            m_open.pop_back();
        }
    }

    std::vector<Traversal> all() const {
        std::vector<Traversal> found;
        for (std::size_t at = 0; at < m_code.size(); ++at) {
            if (!is(at, HclToken::Kind::Name) || isSign(at - 1, ".")) {
                continue;
            }
            if (Traversal traversal = from(at); traversal.isCall || traversal.steps.size() > 1) {
                found.push_back(std::move(traversal));
            }
        }
        return found;
    }

    Traversal from(std::size_t start) const {
        if (!is(start, HclToken::Kind::Name)) {
            return {};
        }
        Traversal traversal{.steps = {{StepKind::Name, m_code[start].text}},
                            .isCall = isSign(start + 1, "(") || (isSign(start + 1, ":") && isSign(start + 2, ":"))};
        for (std::size_t at = start + 1; at + 1 < m_code.size();) {
            if (isSign(at, ".")) {
                const bool isName = is(at + 1, HclToken::Kind::Name);
                traversal.steps.push_back({isName ? StepKind::Name : keyKindAt(at + 1), m_code[at + 1].text});
                at += 2;
            } else if (m_code[at].closedAt > 0) {
                traversal.steps.push_back(keyBetween(at, m_code[at].closedAt));
                at = m_code[at].closedAt + 1;
            } else {
                break;
            }
        }
        return traversal;
    }

private:
    using StepKind = Traversal::Step::Kind;

    struct Token {
        HclToken::Kind kind;
        std::string_view text;
        std::size_t closedAt = 0; ///< of a square bracket that opens
    };

    bool is(std::size_t at, HclToken::Kind kind) const { return at < m_code.size() && m_code[at].kind == kind; }
    bool isSign(std::size_t at, std::string_view sign) const {
        return is(at, HclToken::Kind::Sign) && m_code[at].text == sign;
    }
    StepKind keyKindAt(std::size_t at) const {
        return is(at, HclToken::Kind::Number) ? StepKind::NumberKey : StepKind::ComputedKey;
    }

    Traversal::Step keyBetween(std::size_t open, std::size_t close) const {
        if (close == open + 4 && isSign(open + 1, "\"") && is(open + 2, HclToken::Kind::Text)) {
            return {StepKind::TextKey, m_code[open + 2].text};
        }
        return {close == open + 2 ? keyKindAt(open + 1) : StepKind::ComputedKey, m_code[open + 1].text};
    }

    std::vector<Token> m_code;
    std::vector<std::size_t> m_open;
};

} // namespace

Traversal traversalOf(std::string_view reference) {
    TraversalReader reader;
    for (const HclToken& token : lexHcl(reference)) {
        reader.add(token.kind, token.text);
    }
    return reader.from(0);
}

std::vector<Traversal> traversalsIn(const SourceItem& item) {
    TraversalReader reader;
    for (const SourceLine& line : item.lines) {
        for (const SourceLine::Piece& piece : line.pieces) {
            reader.add(piece.kind, piece.text);
        }
    }
    return reader.all();
}

} // namespace plandiff
