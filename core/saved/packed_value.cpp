#include "core/saved/packed_value.h"

#include "core/base/text.h"
#include "core/json/number.h"
#include "core/json/object_text.h"
#include "core/json/parser.h"
#include "core/saved/message.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <span>

#define MSGPACK_NO_BOOST
#include <msgpack/null_visitor.hpp>
#include <msgpack/parse.hpp>
#include <msgpack/unpack.hpp>

namespace plandiff {
namespace {

using Type = msgpack::type::object_type;

constexpr std::size_t mostDepth = json::mostDepth - 16; // leaves room for the plan around it

/// Unpacking allocates whatever length an array claims, so first see that it is all there.
struct DepthCheck : msgpack::null_visitor {
    // NOLINTBEGIN(readability-identifier-naming): the library's names
    bool start_array(std::uint32_t /*size*/) { return ++depth <= mostDepth; }
    bool start_map(std::uint32_t /*size*/) { return ++depth <= mostDepth; }
    bool end_array() { return depth-- > 0; }
    bool end_map() { return depth-- > 0; }
    // NOLINTEND(readability-identifier-naming)

    std::size_t depth = 0;
};

/// `type` is known only inside a dynamic value. There it tells a number such as 0.1, packed as text, from a string.
UnpackedValue unpack(const msgpack::object& packed, json::Value type);

UnpackedValue unpackArray(std::span<const msgpack::object> items, json::Value type) {
    if (items.size() == 2 && items[0].type == Type::BIN) {
        const auto declared =
            json::parse(std::make_shared<Bytes>(std::string_view(items[0].via.bin.ptr, items[0].via.bin.size)));
        UnpackedValue value = unpack(items[1], declared->root());
        value.isDynamic = true;
        return value;
    }
    UnpackedValue result{"", ""};
    json::ContainerText values(result.value, json::Kind::Array);
    json::ContainerText unknowns(result.unknown, json::Kind::Array);
    bool holdsUnknown = false;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const UnpackedValue item = unpack(items[i], type.at(0).text() == "tuple" ? type.at(1).at(i) : type.at(1));
        values.next() += item.value;
        unknowns.next() += item.unknown;
        holdsUnknown = holdsUnknown || item.unknown != "false";
        result.isDynamic = result.isDynamic || item.isDynamic;
    }
    values.close();
    unknowns.close();
    result.unknown = holdsUnknown ? std::move(result.unknown) : "false";
    return result;
}

UnpackedValue unpackMap(std::span<const msgpack::object_kv> members, json::Value type) {
    UnpackedValue result{"", ""};
    json::ContainerText values(result.value, json::Kind::Object);
    json::ContainerText unknowns(result.unknown, json::Kind::Object);
    for (const auto& [packedKey, packed] : members) {
        if (packedKey.type != Type::STR) {
            throw BadEncoding();
        }
        const std::string_view key(packedKey.via.str.ptr, packedKey.via.str.size);
        const UnpackedValue member = unpack(packed, type.at(0).text() == "object" ? type.at(1)[key] : type.at(1));
        if (member.isDynamic) {
            result.isDynamic = true;
            result.dynamicMembers.emplace_back(key);
        }
        if (member.unknown != "true") {
            values.next(key) += member.value;
        }
        if (member.unknown != "false") {
            unknowns.next(key) += member.unknown;
        }
    }
    values.close();
    unknowns.close();
    result.unknown = result.unknown != "{}" ? std::move(result.unknown) : "false";
    return result;
}

UnpackedValue unpack(const msgpack::object& packed, json::Value type) {
    switch (packed.type) {
    case Type::NIL:
        return {};
    case Type::EXT:
        return {"null", "true"};
    case Type::BOOLEAN:
        return {packed.via.boolean ? "true" : "false"};
    case Type::POSITIVE_INTEGER:
        return {std::to_string(packed.via.u64)};
    case Type::NEGATIVE_INTEGER:
        return {std::to_string(packed.via.i64)};
    case Type::FLOAT32:
    case Type::FLOAT64:
        return {fmt::format(fmt::runtime(std::isfinite(packed.via.f64) ? "{}" : "\"{}\""), packed.via.f64)};
    case Type::STR: {
        const std::string_view text(packed.via.str.ptr, packed.via.str.size);
        return {type.text() == "number" && json::splitNumber(text) ? std::string(text) : json::stringText(text)};
    }
    case Type::ARRAY:
        return unpackArray({packed.via.array.ptr, packed.via.array.size}, type);
    case Type::MAP:
        return unpackMap({packed.via.map.ptr, packed.via.map.size}, type);
    default:
        throw BadEncoding();
    }
}

using Paths = std::vector<std::span<const std::string>>;

std::string maskBelow(const Paths& paths, json::Value value) {
    std::map<std::string_view, Paths> byStep;
    for (const std::span<const std::string> path : paths) {
        if (path.empty() || path.size() > mostDepth) {
            return "true";
        }
        byStep[path.front()].push_back(path.subspan(1));
    }
    std::string mask;
    json::ContainerText out(mask, value.isArray() ? json::Kind::Array : json::Kind::Object);
    for (std::size_t i = 0; i < value.size(); ++i) {
        const auto below = byStep.extract(value.isArray() ? std::to_string(i) : json::stringText(value.at(i).key()));
        if (!below.empty() || value.isArray()) {
            out.next(value.at(i).key()) += below.empty() ? "false" : maskBelow(below.mapped(), value.at(i));
        }
    }
    // An unknown member is not in the value. A state wraps a dynamic value with its type.
    const bool isWrapped = value.size() == 2 && value["type"].exists() && value["value"].exists();
    for (const auto& [step, below] : byStep) {
        if (!value.isObject() || isWrapped || !step.starts_with('"')) {
            return "true";
        }
        mask += concat(mask.size() > 1 ? "," : "", step, ":true");
    }
    out.close();
    return mask;
}

} // namespace

UnpackedValue unpackValue(std::string_view message) {
    Message outer(message);
    const std::string_view bytes = outer.takeBytes(1);
    if (bytes.empty() && outer.rest().empty()) {
        return {};
    }
    DepthCheck check;
    std::size_t end = 0;
    if (!outer.rest().empty() || !msgpack::parse(bytes.data(), bytes.size(), end, check) || end != bytes.size()) {
        throw BadEncoding();
    }
    return unpack(msgpack::unpack(bytes.data(), bytes.size()).get(), {});
}

PackedPath unpackPath(std::string_view message) {
    PackedPath path;
    for (const std::string_view bytes : Message(message).takeAll(1)) {
        Message step(bytes);
        path.push_back(step.has(2) ? unpackValue(step.takeBytes(2)).value : json::stringText(step.takeBytes(1)));
    }
    return path;
}

std::string maskOf(const std::vector<PackedPath>& paths, json::Value value) {
    return paths.empty() ? "false" : maskBelow({paths.begin(), paths.end()}, value);
}

} // namespace plandiff
