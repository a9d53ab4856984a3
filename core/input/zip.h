// A zip in memory: a saved plan, or an artifact that holds plans. Nothing is unpacked to disk.
#pragma once

#include "core/input/source.h"

#include <mutex>
#include <vector>

struct zip;

namespace plandiff {

bool isZip(std::string_view bytes);

/// Safe to read from several threads.
class Zip {
public:
    struct Member {
        std::string name;
        std::size_t size = 0;
    };

    /// `noun` is what messages call it. Throws Error if it is damaged, or unpacks to more than `roomFor` allows.
    Zip(Source source, std::string noun);

    /// How much a zip of that size may unpack to.
    static std::size_t roomFor(std::size_t packedBytes);

    const std::vector<Member>& members() const { return m_members; }
    /// The first `mostBytes` of a member. Throws Error.
    Bytes read(std::size_t index, std::size_t mostBytes = mostInputBytes) const;

    /// `cause` is a clause.
    Error damaged(std::string_view cause) const;
    Error tooMuch() const;

private:
    Source m_source;
    std::string m_noun;
    std::unique_ptr<zip, void (*)(zip*)> m_archive;
    std::vector<Member> m_members;
    mutable std::mutex m_mutex;
};

} // namespace plandiff
