// The laws of a review, as seeded properties of the tree that people read and of the reports that are written from it.
#include "core/review/row_source.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <map>
#include <random>
#include <set>

namespace review_laws_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

constexpr unsigned rounds = 60;

/// A value whose strings are all words of their own, so that a report either has one or does not.
struct Node {
    enum class Shape : std::uint8_t { Word, LongLine, Script, Map, Rules, Document };

    Shape shape = Shape::Word;
    std::string word; ///< for a rule, its name
    std::vector<Node> children;

    std::string json() const {
        std::vector<std::string> parts;
        for (std::size_t i = 0; i < children.size(); ++i) {
            const Node& child = children[i];
            const std::string key = concat("'k", std::to_string(i), "':");
            switch (shape) {
            case Shape::LongLine:
                parts.push_back(child.word + " and then a long stretch of text that is always just the same as before");
                break;
            case Shape::Script:
                parts.push_back(
                    concat("[part", std::to_string(i), "]\\nmode = plain\\nsize = 1\\nlevel = 2\\nrun = ", child.word));
                break;
            case Shape::Rules:
                // A set is sorted by its first member, so that an edit there can move a rule.
                parts.push_back(concat("{'does':", child.json(), ",'name':'", child.word, "'}"));
                break;
            default:
                parts.push_back(key + child.json());
            }
        }
        switch (shape) {
        case Shape::Word:
            return concat("'", word, "'");
        case Shape::LongLine:
            return concat("'", join(parts, " "), "'");
        case Shape::Script:
            return concat("'", join(parts, "\\n"), "'");
        case Shape::Rules:
            return concat("[", join(parts, ","), "]");
        case Shape::Document:
            return concat("'", replaced(replaced(concat("{", join(parts, ","), "}"), "\\", "\\\\"), "'", "\\'"), "'");
        case Shape::Map:
            break;
        }
        return concat("{", join(parts, ","), "}");
    }
};

/// An edit of one word, and what a reader would look for it by.
struct WordEdit {
    std::string old;
    std::string fresh;
    std::vector<std::string> surroundings;
};

class Stack {
public:
    explicit Stack(unsigned seed) : m_random(seed) {
        const std::size_t count = 2 + (m_random() % 5);
        const std::string build = newWord();
        const PerSide<std::string> builds{newWord(), newWord()};
        for (std::size_t i = 0; i < count; ++i) {
            const Node before = make(Node::Shape::Map, 3);
            Node both = before;
            std::set<std::string> taken;
            edit(both, taken, shared);
            PerSide<Node> after{both, both};
            edit(after.right, taken, ofRight);
            moveRules(after.right, movedByRight);
            for (const Side side : bothSides) {
                const auto values = [&](const Node& node, const std::string& tag) {
                    return concat("{'build':'", tag, "','spec':", node.json(), "}");
                };
                entries[side].push_back(at(concat("t.r", std::to_string(i)),
                                           updating(values(before, build), values(after[side], builds[side]))));
            }
        }
        repeated = builds.right;
        for (std::size_t i = 0; i < 3; ++i) {
            const Node fresh = make(Node::Shape::Map, 3);
            collect(fresh, created);
            entries.right.push_back(at(i == 0 ? "t.one" : concat("t.many[", std::to_string(i), "]"),
                                       creating(concat("{'spec':", fresh.json(), "}"))));
        }
    }

    Report report(const std::string& more = "") const {
        return compare(planOf(entries.left, more), planOf(entries.right, more));
    }

    PerSide<std::vector<Entry>> entries;
    std::vector<WordEdit> shared;  ///< both plans make them
    std::vector<WordEdit> ofRight; ///< only the right plan does
    /// Two rules that the right plan swaps, which either plan may also edit.
    std::vector<std::pair<std::string, std::string>> movedByRight;
    std::vector<std::string> created;
    std::string repeated; ///< what the right plan writes on every resource

private:
    std::string newWord() { return concat("w", std::to_string(1000 + m_words++), "q"); }

    Node make(Node::Shape shape, int depth) {
        Node node{shape, newWord()};
        const bool holdsWords = shape == Node::Shape::LongLine || shape == Node::Shape::Script;
        for (std::size_t i = 0, count = shape == Node::Shape::Word ? 0 : 2 + (m_random() % 3); i < count; ++i) {
            const auto inner = depth == 0 || holdsWords ? Node::Shape::Word : static_cast<Node::Shape>(m_random() % 6);
            node.children.push_back(
                make(shape == Node::Shape::Rules ? Node::Shape::Map : inner, std::max(depth - 1, 0)));
        }
        return node;
    }

    /// Edits a few words that are not `taken` yet, and never two in one string by different plans.
    void edit(Node& node, std::set<std::string>& taken, std::vector<WordEdit>& edits,
              const std::vector<std::string>& around = {}) {
        if (taken.contains(node.word)) {
            return;
        }
        const std::size_t before = edits.size();
        if (node.shape == Node::Shape::Word && m_random() % 6 == 0) {
            const std::string old = std::exchange(node.word, newWord());
            edits.push_back({old, node.word, around});
        }
        for (std::size_t i = 0; i < node.children.size(); ++i) {
            std::vector<std::string> inner = around;
            if (node.shape == Node::Shape::Rules || node.shape == Node::Shape::Script) {
                inner.push_back(node.shape == Node::Shape::Rules ? node.children[i].word
                                                                 : concat("[part", std::to_string(i), "]"));
            }
            edit(node.children[i], taken, edits, inner);
        }
        if (edits.size() > before && node.shape <= Node::Shape::Script) {
            taken.insert(node.word);
        }
    }

    void moveRules(Node& node, std::vector<std::pair<std::string, std::string>>& moved) {
        if (node.shape == Node::Shape::Rules && m_random() % 3 == 0) {
            std::swap(node.children.front(), node.children.back());
            moved.emplace_back(node.children.front().word, node.children.back().word);
        }
        for (Node& child : node.children) {
            moveRules(child, moved);
        }
    }

    static void collect(const Node& node, std::vector<std::string>& words) {
        if (node.shape == Node::Shape::Word) {
            words.push_back(node.word);
        }
        for (const Node& child : node.children) {
            collect(child, words);
        }
    }

    std::mt19937 m_random;
    int m_words = 0;
};

/// The rows of values that a reader can reach without opening what is unchanged. A fold is not one of them.
void collectValues(const Row& row, Rows& values) {
    if (row.kind == RowKind::Attribute) {
        values.push_back(row);
    } else if (!row.isSame) {
        forEachChild(row, [&](const Row& child) { collectValues(child, values); });
    }
}

Rows valuesOf(const Report& report) {
    Rows values;
    for (const Row& group : report.review) {
        collectValues(group, values);
    }
    return values;
}

std::vector<const Row*> rowsThatWrite(const Rows& values, const std::string& word) {
    std::vector<const Row*> found;
    for (const Row& row : values) {
        if (!row.isSame && !says(row, Say::Reordered) && row.cells.right.after &&
            contains(row.cells.right.after->text, word)) {
            found.push_back(&row);
        }
    }
    return found;
}

void forEachFold(const Rows& rows, const std::function<void(const Row&)>& visit) {
    for (const Row& row : rows) {
        if (row.kind == RowKind::Fold) {
            visit(row);
        }
        forEachFold(row.children, visit);
    }
}

} // namespace

class TestReviewLaws : public QObject {
    Q_OBJECT

private slots:
    void eachEditIsInTheTreeExactlyOnce() {
        std::size_t checked = 0;
        for (unsigned seed = 0; seed < rounds; ++seed) {
            const Stack stack(seed);
            const Rows values = valuesOf(stack.report());
            for (const auto& [edits, group] :
                 {std::pair{&stack.shared, Group::Both}, {&stack.ofRight, Group::Changes}}) {
                for (const WordEdit& edit : *edits) {
                    const std::vector<const Row*> rows = rowsThatWrite(values, edit.fresh);
                    QVERIFY2(rows.size() == 1 && rows.front()->group == group,
                             concat(std::to_string(seed), " ", edit.fresh).c_str());
                    ++checked;
                }
            }
            for (const std::string& word : stack.created) {
                QCOMPARE(rowsThatWrite(values, word).size(), std::size_t{1});
            }
            QCOMPARE(rowsThatWrite(values, stack.repeated).size(), stack.entries.left.size());
        }
        QVERIFY(checked > 1000);
    }

    void eachMoveIsInTheTreeExactlyOnce() {
        std::size_t checked = 0;
        for (unsigned seed = 0; seed < rounds; ++seed) {
            const Stack stack(seed);
            for (const Report& report : {stack.report(), describe(load(planOf(stack.entries.right)))}) {
                Rows moves = valuesOf(report);
                std::erase_if(moves, [](const Row& row) { return !says(row, Say::Reordered); });
                QCOMPARE(moves.size(), stack.movedByRight.size());
                for (const auto& names : stack.movedByRight) {
                    const auto showsIt = [&](const Row& row) {
                        const std::string& order = row.cells.right.after->shortText();
                        return contains(order, names.second) && order.find(names.first) < order.find(names.second);
                    };
                    QCOMPARE(std::ranges::count_if(moves, showsIt), 1);
                    ++checked;
                }
            }
        }
        QVERIFY(checked > 100);
    }

    void nothingThatDiffersIsCut() {
        for (unsigned seed = 0; seed < rounds / 2; ++seed) {
            const Stack stack(seed);
            const Report ofOne = describe(load(planOf(stack.entries.right)));
            for (const Report& report : {stack.report(), ofOne}) {
                for (const Format format : {Format::Text, Format::Markdown, Format::Html}) {
                    const std::string text = render(report, format, {.sizeLimit = 0});
                    VERIFY_LACKS(text, "left out");
                    for (const std::vector<WordEdit>* edits : {&stack.shared, &stack.ofRight}) {
                        for (const WordEdit& edit : *edits) {
                            VERIFY_HAS(text, edit.old);
                            VERIFY_HAS(text, edit.fresh);
                        }
                    }
                    for (const std::string& word : stack.created) {
                        VERIFY_HAS(text, word);
                    }
                }
            }
        }
    }

    void aFoldIsTrueAndNamesWhatItHolds() {
        std::size_t folds = 0;
        const auto check = [&](const Row& fold) {
            Rows members;
            collectValues(fold, members);
            std::erase_if(members, [](const Row& row) {
                return row.placing.joins == Fold::Computed || row.placing.joins == Fold::Repeated;
            });
            if (fold.fold != Fold::SameEdit && fold.fold != Fold::Substitution) {
                return;
            }
            ++folds;
            for (const Row& member : members) {
                const FourValues& own = member.source->node.values;
                if (fold.fold == Fold::SameEdit) {
                    QVERIFY(std::ranges::equal(allOf(own), allOf(members.front().source->node.values), sameValue));
                    QVERIFY(member.cells.right.after == fold.cells.right.after);
                    QCOMPARE(placeOf(member.path), placeOf(fold.path));
                } else if (fold.cells.left.after && own.left.after.value().isString()) {
                    const auto pieces = each(fold.cells, [](const Cell& cell) {
                        return replaced(replaced(cell.after->text, "\"", ""), "…", "");
                    });
                    COMPARE_TEXT(replaced(own.left.after.value().text(), pieces.left, pieces.right),
                                 own.right.after.value().text());
                }
            }
            const Row& first = fold.children.front();
            if (first.kind == RowKind::Subject) {
                const auto places =
                    std::ranges::find_if(fold.notes, [](const Note& note) { return !note.places.empty(); });
                QVERIFY(places != fold.notes.end());
                std::size_t named = 0;
                std::ranges::for_each(places->places, [&](const Place& place) { named += place.count; });
                QCOMPARE(named, fold.children.size());
            }
        };
        for (unsigned seed = 0; seed < rounds; ++seed) {
            forEachFold(Stack(seed).report().review, check);
        }
        for (const std::filesystem::path& folder : allCases("field")) {
            forEachFold(compare(readFile(folder / "left.json"), readFile(folder / "right.json")).review, check);
        }
        QVERIFY(folds > rounds / 2);
    }

    void notKnowingNeverHides() {
        // The same plans with their configuration taken away, and with types that no table has.
        const auto withoutKnowledge = [](const std::string& plan) {
            return replaced(replaced(replaced(plan, "\"configuration\":", "\"ignored\":"), "aws_", "acme_"), "azurerm_",
                            "acme_");
        };
        const auto prominent = [](const Report& report) {
            std::multiset<std::string> paths;
            const std::function<void(const Row&)> add = [&](const Row& row) {
                if (row.kind == RowKind::Attribute && row.endsDiffer) {
                    paths.insert(formatPath(row.path));
                }
                for (const Row& child : row.children) {
                    isProminent(child) ? add(child) : void();
                }
            };
            for (const Row& group : report.review) {
                group.group == Group::Changes ? add(group) : void();
            }
            return paths;
        };
        std::size_t rows = 0;
        for (const char* collection : {"cases", "field"}) {
            for (const std::filesystem::path& folder : allCases(collection)) {
                const PerSide<std::string> texts{readFile(folder / "left.json"), readFile(folder / "right.json")};
                const Report knowing = compare(texts.left, texts.right);
                const Report bare = compare(withoutKnowledge(texts.left), withoutKnowledge(texts.right));
                const std::string shown = render(bare, Format::Text);
                for (const Row& value : valuesOf(knowing)) {
                    const bool isEdit = value.group == Group::Changes && value.placing.joins == Fold::None &&
                                        value.cells.right.changes && value.cells.right.after &&
                                        value.cells.right.after->kind == ShownValue::Kind::String;
                    if (isEdit && prominent(knowing).contains(formatPath(value.path))) {
                        QVERIFY2(prominent(bare).contains(formatPath(value.path)),
                                 concat(folder.string(), " ", value.name, "\n", shown).c_str());
                        ++rows;
                    }
                }
            }
        }
        QVERIFY(rows > 50);
    }

    void aRowCanBeReadAlone() {
        std::size_t named = 0;
        for (unsigned seed = 0; seed < rounds; ++seed) {
            const Stack stack(seed);
            const Rows values = valuesOf(stack.report());
            for (const WordEdit& edit : stack.ofRight) {
                const Row& row = *rowsThatWrite(values, edit.fresh).at(0);
                std::string said = labelOf(row);
                std::ranges::for_each(row.lines, [&](const LinePair& pair) { said += pair.heading; });
                for (const std::string& name : edit.surroundings) {
                    VERIFY_HAS(said, name);
                    ++named;
                }
            }
        }
        QVERIFY(named > 300);
    }
};

const plandiff::testing::Suite<TestReviewLaws> suite("review_laws");

} // namespace review_laws_suite

#include "tst_review_laws.moc"
