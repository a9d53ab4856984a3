#include "ui/state/review_index.h"

#include "core/base/unicode.h"
#include "core/fingerprint/digest.h"
#include "core/review/row_digest.h"
#include "ui/state/folder_overview.h"

#include <algorithm>

namespace plandiff::ui {
namespace {

std::string unitOf(const Row& row, const OpenPair& openPair) {
    return row.unit.empty() ? printable(openPair.unit) : row.unit;
}

class IndexBuilder {
public:
    IndexBuilder(ReviewIndex& index, const Job& job) : m_index(index), m_job(job) {}

    void add(const Row& row, const DigestsByRow& digests, std::optional<std::size_t> tick) {
        m_job.throwIfCancelled();
        const std::size_t first = m_index.ticks.size();
        const DigestsByRow& inside = row.summary ? digestsOfUnit(row.summary->name) : digests;
        if (const auto own = inside.find(idWithinUnit(row)); own != inside.end()) {
            tick = first;
            m_index.ticks.push_back({&row, own->second});
        }
        if (row.kind != RowKind::Group && !row.isSame) {
            m_index.spots.try_emplace(m_index.spotOf(row), ReviewIndex::Spot{&row, tick, m_index.spots.size()});
        }
        if (isResource(row)) {
            m_index.resources.try_emplace({unitOf(row, *m_index.openPair), row.address}, &row);
        }
        // The parts of a value and the values of a new resource have rows only once they are asked for.
        const bool isNew = isResource(row) && onEitherSide([&](Side side) {
                               return row.cells[side].action == Action::Create && !row.cells[opposite(side)].action;
                           });
        if (row.kind != RowKind::Attribute && !isNew) {
            for (const Row& child : row.children) {
                add(child, inside, tick);
            }
        }
        if (m_index.ticks.size() > first && row.kind != RowKind::Group) {
            m_index.ticksByRow[row.id] = {first, m_index.ticks.size()};
        }
    }

private:
    const DigestsByRow& digestsOfUnit(const std::string& name) const {
        static const DigestsByRow none;
        const auto& all = m_index.openPair->folders->digests;
        return all.contains(name) ? all.at(name) : none;
    }

    ReviewIndex& m_index;
    const Job& m_job;
};

} // namespace

bool holdsFormerDigests(const std::unordered_set<std::string>& stored) {
    return std::ranges::any_of(stored, isFormerDigest);
}

DigestsByRow tickDigestsOf(const Report& report, const TickKeys& keys, const std::string& unit, const Job& job) {
    const std::string key = keys.key + unit;
    DigestsByRow digests;
    for (const Row& group : report.review) {
        for (const Row& row : group.children) {
            job.throwIfCancelled();
            if (takesTick(row, group)) {
                digests[row.id] = {digestOf(row, key), keys.wantsFormer ? formerDigestOf(row, key) : "",
                                   "2:at:" + hmacSha256(key, concat(keys.scope, "\n", row.id))};
            }
        }
    }
    return digests;
}

std::string ReviewIndex::spotOf(const Row& row) const {
    // Two repeats of one attribute differ in what they hold.
    const std::string_view first =
        row.kind == RowKind::Fold && !row.children.empty() ? std::string_view(row.children.front().name) : "";
    const std::string sort = concat(std::to_string(static_cast<int>(row.kind)), " ",
                                    row.topic ? std::to_string(static_cast<int>(*row.topic)) : "");
    return hmacSha256(key, concat(unitOf(row, *openPair), "\n", row.address, "\n", row.name, "\n", sort, "\n", first));
}

const Row* ReviewIndex::holderOf(const Row& row) const {
    if (!openPair) {
        return nullptr;
    }
    if (const auto own = spots.find(spotOf(row)); own != spots.end()) {
        return own->second.row;
    }
    const auto resource = resources.find({unitOf(row, *openPair), row.address});
    return resource == resources.end() ? nullptr : resource->second;
}

ReviewIndex indexOf(OpenPairPtr openPair, const std::string& key, bool wantsFormer, const Job& job) {
    const TickKeys keys{key, openPair->scope(), wantsFormer};
    const DigestsByRow digests =
        openPair->folders ? DigestsByRow() : tickDigestsOf(*openPair->report, keys, openPair->unit, job);
    ReviewIndex index{std::move(openPair), key, hmacSha256(key, keys.scope)};
    IndexBuilder builder(index, job);
    for (const Row& group : index.openPair->report->review) {
        builder.add(group, digests, std::nullopt);
    }
    return index;
}

} // namespace plandiff::ui
