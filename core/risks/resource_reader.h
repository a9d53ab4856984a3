// Follows the tables' paths through one change: into every element of an array, and into documents inside strings.
#pragma once

#include "core/knowledge/stakes.h"
#include "core/plan/config_outline.h"
#include "core/plan/plan.h"
#include "core/risks/risk.h"

namespace plandiff {

enum class Moment : std::uint8_t { Before, After };
enum class Answer : std::uint8_t { No, NotUntilApply, Yes };

/// A place that a path leads to. On one side of the change at least, it has a value or is unknown.
struct ReadPlace {
    Transition values;
    Path path;
    KnownPlace known;
    Nesting nesting;
    /// Unknown only because the configuration leaves it to the provider, so that nobody has asked for a change.
    bool isLeftToProvider = false;
    bool isInsideUnknown = false; ///< something above it is unknown, and may not hold it at all

    const PlanValue& at(Moment moment) const { return moment == Moment::Before ? values.before : values.after; }
};

class ResourceReader {
public:
    explicit ResourceReader(const ResourceChange& entry);

    const ResourceChange& entry() const { return *m_entry; }
    const Stakes& stakes() const { return *m_stakes; }

    /// The whole resource, or with the other side left out.
    ReadPlace root() const;
    ReadPlace root(Moment moment) const;

    /// Where both sides are read, it leaves out the places that do not change.
    std::vector<ReadPlace> follow(const ReadPlace& from, std::span<const std::string_view> keys);
    /// On that side alone.
    std::vector<ReadPlace> follow(const ReadPlace& subject, const ClausePath& path, Moment moment);
    /// Where the row's subjects lead.
    std::vector<ReadPlace> subjectsOf(const StakeRow& row, const ReadPlace& from);

    Answer passes(const ReadPlace& subject, const ValueTest& test, Moment moment);
    Answer passes(const ReadPlace& subject, const ValueTests& tests, Moment moment);
    /// The value that names the object there.
    std::optional<RiskValue> nameAt(const ReadPlace& place, Moment moment);

    /// Keeps a document for as long as the risks that are read from it.
    void keep(std::shared_ptr<const json::Document> document) { m_documents.push_back(std::move(document)); }
    const Documents& documents() const { return m_documents; }

private:
    void walk(const ReadPlace& place, std::span<const std::string_view> keys, std::vector<ReadPlace>& found);
    void walkMembers(const ReadPlace& place, std::span<const std::string_view> keys, std::vector<ReadPlace>& found);
    ReadPlace memberOf(const ReadPlace& place, std::string_view key);
    std::optional<ReadPlace> documentIn(const ReadPlace& place);
    bool isUnwritten(const Path& path);

    const ResourceChange* m_entry;
    const Stakes* m_stakes;
    KnownPlace m_known;
    std::optional<ConfigOutline> m_outline;
    std::unordered_map<const char*, Embedded> m_opened; ///< by where the string starts
    Documents m_documents;
};

/// Whether the value is one of `patterns`, whatever the case. With none, whether it is not empty, false or 0.
bool isAmong(const PlanValue& value, std::span<const std::string_view> patterns);

} // namespace plandiff
