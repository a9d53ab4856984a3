// A seeded property: a chain of ordinary edits, each applied, raises no flip-flop, revert or perpetual diff.
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <map>
#include <random>
#include <set>

namespace chains_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::string listOfTexts(const std::vector<std::string>& texts) {
    return texts.empty() ? "[]" : concat("['", join(texts, "','"), "']");
}

/// What its author writes for one resource. No edit brings back what an earlier one took away, or takes away what an
/// earlier one added, since that is a revert.
class Service {
public:
    void edit(std::mt19937& random) {
        const std::string fresh = "new-" + std::to_string(++m_edits);
        std::vector<std::string>& ranges = m_rules.at(random() % m_rules.size());
        const auto original = std::ranges::find_if(
            ranges, [&](const std::string& range) { return range.starts_with("old") && !m_moved.contains(range); });
        switch (random() % 7) {
        case 0:
            m_image = fresh;
            break;
        case 1:
            m_records.back() = fresh;
            break;
        case 2:
            m_tags[random() % 2 == 0 ? "team" : fresh] = fresh;
            break;
        case 3:
            ranges.push_back(fresh);
            break;
        case 4:
            m_rules.push_back({fresh});
            break;
        default:
            if (original == ranges.end()) {
                m_image = fresh;
                break;
            }
            std::string range = std::move(*original);
            ranges.erase(original);
            if (std::vector<std::string>& other = m_rules.at(random() % m_rules.size()); &other != &ranges) {
                other.push_back(*m_moved.insert(range).first);
            }
        }
    }

    /// The arguments, as JSON by their names.
    std::map<std::string, std::string> arguments() const {
        std::vector<std::string> rules;
        rules.reserve(m_rules.size());
        for (const std::vector<std::string>& ranges : m_rules) {
            rules.push_back(concat("{'from':", listOfTexts(ranges),
                                   ",'protocol':'tcp','port':", std::to_string(20 + rules.size()), "}"));
        }
        std::vector<std::string> tags;
        tags.reserve(m_tags.size());
        for (const auto& [key, value] : m_tags) {
            tags.push_back(concat("'", key, "':'", value, "'"));
        }
        return {{"image", "'" + m_image + "'"},
                {"records", listOfTexts(m_records)},
                {"rules", "[" + join(rules, ",") + "]"},
                {"tags", "{" + join(tags, ",") + "}"}};
    }

private:
    int m_edits = 0;
    std::string m_image = "old";
    std::vector<std::string> m_records{"kept", "old"};
    std::map<std::string, std::string> m_tags{{"team", "old"}};
    std::vector<std::vector<std::string>> m_rules{{"old-a", "old-b"}, {"old-c", "old-d", "old-e"}};
    std::set<std::string> m_moved;
};

enum class Written { AsConstants, ThroughLocals, NotInThePlan };

/// The plan for one step. As with an old provider, a replacement resets an empty value, and a refresh reads it back.
std::string planFor(const Service& applied, const Service& wanted, int step, int generation, Written written) {
    const auto members = [](const Service& service, const auto& format) {
        std::vector<std::string> texts;
        for (const auto& [name, value] : service.arguments()) {
            texts.push_back(concat("'", name, "':", format(name, value)));
        }
        return join(texts, ",");
    };
    const auto asItIs = [](const std::string&, const std::string& value) { return value; };
    const bool replaces = applied.arguments().at("image") != wanted.arguments().at("image");
    const std::string id = concat("'id':'i-", std::to_string(generation), "',");
    const std::string state = concat("{", id, "'etag':'e", std::to_string(step), "',", members(applied, asItIs));
    Entry entry =
        updating(state + ",'spare':[]}",
                 concat("{", replaces ? "" : id, members(wanted, asItIs), replaces ? ",'spare':null}" : ",'spare':[]}"),
                 replaces ? "'after_unknown':{'id':true,'etag':true},'replace_paths':[['image']]"
                          : "'after_unknown':{'etag':true}");
    entry.actions = replaces ? "'delete','create'" : entry.actions;
    const std::string expressions = members(wanted, [&](const std::string& name, const std::string& value) {
        return written == Written::AsConstants ? "{'constant_value':" + value + "}"
                                               : "{'references':['local." + name + "']}";
    });
    return planOf({entry},
                  concat("'resource_drift':", listOf({updating(state + ",'spare':null}", state + ",'spare':[]}")}),
                         written == Written::NotInThePlan ? "" : "," + configured("{" + expressions + "}")));
}

} // namespace

class TestChains : public QObject {
    Q_OBJECT

private slots:
    void ordinaryEditsRaiseNoCallout() {
        std::mt19937 random(7);
        for (int chain = 0; chain < 45; ++chain) {
            Service applied;
            int generation = 0;
            std::vector<std::string> plans;
            for (int step = 0; step < 5; ++step) {
                Service wanted = applied;
                for (std::size_t edits = 1 + (random() % 2); edits > 0; --edits) {
                    wanted.edit(random);
                }
                plans.push_back(planFor(applied, wanted, step, generation, static_cast<Written>(chain % 3)));
                generation += contains(plans.back(), "replace_paths") ? 1 : 0;
                applied = wanted;
            }
            for (const std::string& left : plans) {
                for (const std::string& right : plans) {
                    const Report report = compare(left, right);
                    QVERIFY2(report.callouts.empty(), render(report, Format::Text).c_str());
                }
            }
        }
    }
};

const plandiff::testing::Suite<TestChains> suite("chains");

} // namespace chains_suite

#include "tst_chains.moc"
