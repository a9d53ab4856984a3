// Reads a document in AWS's policy language as grants, one for each statement.
#include "core/base/text.h"
#include "core/risks/grant.h"

namespace plandiff {
namespace {

class StatementReader {
public:
    StatementReader(ResourceReader& reader, const ReadPlace& statement, Moment moment)
        : m_reader(reader), m_statement(statement), m_moment(moment) {}

    Grant read() {
        m_grant = {.isDenial = m_statement.at(m_moment).member("Effect").value().text() == "Deny",
                   .path = m_statement.path,
                   .name = m_reader.nameAt(m_statement, m_moment)};
        addElement(Facet::Who, "Principal", "NotPrincipal");
        addElement(Facet::What, "Action", "NotAction");
        addElement(Facet::On, "Resource", "NotResource");
        for (const json::Value test : m_statement.at(m_moment).value()["Condition"]) {
            for (const json::Value key : test.isObject() ? test : json::Value()) {
                addCondition(test.key(), key);
            }
        }
        return std::move(m_grant);
    }

private:
    void addElement(Facet facet, std::string_view key, std::string_view negatedKey) {
        const bool isNegated = !m_statement.at(m_moment).member(key).exists();
        const std::string_view own = isNegated ? negatedKey : key;
        if (const PlanValue value = m_statement.at(m_moment).member(own); value.exists()) {
            add(static_cast<std::uint64_t>(facet), {facet}, isNegated,
                {withStep(m_statement.path, std::string(own)), value});
        }
    }

    void addCondition(std::string_view test, json::Value values) {
        // A real policy has a handful, and the search for what is not covered goes one call deeper for each.
        constexpr std::size_t mostDimensions = 200;
        if (m_grant.dimensions.size() > mostDimensions) {
            return;
        }
        const std::string positive = replaced(test, "Not", "");
        const bool isMatch = isOneOf(positive, {"StringEquals", "StringLike", "ArnEquals", "ArnLike", "IpAddress"});
        const bool isNegated = isMatch && positive != test;
        // Of any other test, such as NumericLessThan, we only know that the same test says the same.
        const std::string_view kind = isNegated ? "is not" : isMatch ? "is" : test;
        std::uint64_t key = mixHash(hashText(kind), hashText(lowerCased(values.key())));
        key = m_grant.dimensions.contains(key) ? mixHash(key, hashText(test)) : key;
        Path path = m_statement.path;
        path.insert(path.end(), {"Condition", std::string(test), std::string(values.key())});
        add(key, {.facet = Facet::Limit, .hasWildcards = !contains(positive, "StringEquals")}, isNegated,
            {path, PlanValue(values, {}, m_statement.at(m_moment).sensitiveMask())});
    }

    void add(std::uint64_t key, TermStyle style, bool isNegated, const RiskValue& values) {
        GrantDimension dimension(style.facet, values.path);
        std::vector<RiskValue> waiting{values};
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            const RiskValue item = waiting[next];
            const json::Value raw = item.value.value();
            for (std::size_t i = 0; i < raw.size(); ++i) {
                waiting.push_back(raw.isArray() ? RiskValue{withStep(item.path, i), item.value.element(i)}
                                                : RiskValue{withStep(item.path, std::string(raw.at(i).key())),
                                                            item.value.member(raw.at(i).key())});
            }
            if (!raw.isContainer() && isNegated) {
                dimension.exceptions.emplace_back(item, style, m_reader.stakes().inclusions);
            } else if (!raw.isContainer()) {
                dimension.add({item, style, m_reader.stakes().inclusions});
            }
        }
        if (isNegated) {
            dimension.add({});
        }
        m_grant.dimensions.emplace(key, std::move(dimension));
    }

    ResourceReader& m_reader;
    const ReadPlace& m_statement;
    Moment m_moment;
    Grant m_grant;
};

} // namespace

std::vector<Grant> readAwsPolicy(ResourceReader& reader, const ReadPlace& place, Moment moment) {
    std::vector<Grant> grants;
    for (const ReadPlace& statement : reader.follow(place, KeyPath{"Statement"})) {
        if (statement.at(moment).isObject()) {
            grants.push_back(StatementReader(reader, statement, moment).read());
        }
    }
    return grants;
}

} // namespace plandiff
