// Rewrites one value of a JSON document, for property tests and fuzzing.
#pragma once

#include "core/json/canonical.h"
#include "core/plan/path.h"

#include <span>

namespace plandiff::testing {

struct ValueAt {
    Path path;
    json::Value value;
};

inline PathStep stepTo(json::Value container, std::size_t index) {
    return container.isObject() ? PathStep(std::string(container.at(index).key())) : PathStep(index);
}

/// Every value, the root first.
inline std::vector<ValueAt> valuesIn(json::Value root) {
    std::vector<ValueAt> places{{{}, root}};
    for (std::size_t next = 0; next < places.size(); ++next) {
        const ValueAt place = places[next];
        for (std::size_t i = 0; i < place.value.size(); ++i) {
            places.push_back({withStep(place.path, stepTo(place.value, i)), place.value.at(i)});
        }
    }
    return places;
}

/// The same document, with runs of white space of every length, so that no two containers are spelt alike.
inline std::string withWhiteSpace(json::Value value, std::size_t& counter) {
    if (!value.isContainer()) {
        return json::canonical(value);
    }
    constexpr std::size_t lengths = 37;
    std::string inner = std::string(1 + (counter % lengths), ' ') + std::string(counter / lengths % lengths, '\n');
    ++counter;
    for (std::size_t i = 0; i < value.size(); ++i) {
        inner += i > 0 ? ",\t" : "";
        inner += value.isObject() ? "\"" + json::escapeCanonically(value.at(i).key()) + "\" : " : "";
        inner += withWhiteSpace(value.at(i), counter);
    }
    return value.isObject() ? "{" + inner + "}" : "[" + inner + "]";
}

/// The document with `text` in the place of the value at `path`. Empty text removes the value.
inline std::string withReplaced(json::Value value, std::span<const PathStep> path, const std::string& text) {
    if (path.empty()) {
        return text;
    }
    std::string inner;
    for (std::size_t i = 0; i < value.size(); ++i) {
        const json::Value child = value.at(i);
        const std::string bytes =
            stepTo(value, i) == path.front() ? withReplaced(child, path.subspan(1), text) : json::canonical(child);
        if (!bytes.empty()) {
            inner += inner.empty() ? "" : ",";
            inner += value.isObject() ? "\"" + json::escapeCanonically(child.key()) + "\":" : "";
            inner += bytes;
        }
    }
    return value.isObject() ? "{" + inner + "}" : "[" + inner + "]";
}

} // namespace plandiff::testing
