#include "core/fingerprint/edits_form.h"

#include "core/fingerprint/edits.h"
#include "core/fingerprint/feeds.h"
#include "core/json/object_text.h"
#include "core/json/parser.h"

namespace plandiff {
namespace {

using json::appendValue;
using json::ContainerText;
using json::Kind;

void appendEditedPath(std::string& text, const Path& path) {
    ContainerText steps(text, Kind::Array);
    for (const PathStep& step : path) {
        const auto* key = std::get_if<std::string>(&step);
        steps.next() += key != nullptr ? json::stringText(*key) : std::to_string(std::get<std::size_t>(step));
    }
    steps.close();
}

/// `edits1` files each edit under its attribute, and `edits2` lists each with its path.
void appendEdits(std::string& text, const std::vector<BoundEdit>& edits, Scheme scheme) {
    ContainerText all(text, scheme == Scheme::Edits1 ? Kind::Object : Kind::Array);
    for (const BoundEdit& edit : edits) {
        ContainerText one(all.next(std::get<std::string>(edit.path.front())), Kind::Array);
        if (scheme == Scheme::Edits2) {
            appendEditedPath(one.next(), edit.path);
        }
        appendValue(one.next(), edit.from);
        appendValue(one.next(), edit.to);
        one.next() += edit.unknown.exists() ? json::canonical(edit.unknown) : "false";
        one.close();
    }
    all.close();
}

void appendChange(std::string& text, const ResourceEdits& resource, Scheme scheme) {
    ContainerText change(text, Kind::Object);
    for (const json::Value member : resource.entry->change.raw()) {
        if (resource.keeps(member.key())) {
            appendValue(change.next(member.key()), member);
        }
    }
    change.next(resource.targetKey) += resource.target;
    appendEdits(change.next("edits"), resource.edits, scheme);
    change.close();
}

void appendResource(std::string& text, const ResourceEdits& resource, Scheme scheme) {
    ContainerText item(text, Kind::Object);
    appendValue(item.next("block"), resource.block);
    appendValue(item.next("provider"), resource.provider);
    if (resource.isWhole) {
        appendValue(item.next("entry"), resource.entry->raw);
    } else {
        ContainerText entry(item.next("entry"), Kind::Object);
        for (const json::Value member : resource.entry->raw) {
            if (member.key() == "change") {
                appendChange(entry.next("change"), resource, scheme);
            } else {
                appendValue(entry.next(member.key()), member);
            }
        }
        entry.close();
    }
    item.close();
}

void appendForm(std::string& text, const Plan& plan, const Declarations& declarations, Scheme scheme) {
    ContainerText form(text, Kind::Object);
    for (const json::Value section : plan.root()) {
        if (countsWhole(section.key())) {
            appendValue(form.next(section.key()), section);
        }
    }
    ContainerText outputs(form.next("output_changes"), Kind::Object);
    for (const Change& change : plannedOutputs(plan)) {
        ContainerText output(outputs.next(change.raw().key()), Kind::Object);
        for (const std::string_view key : outputMembersOf(scheme)) {
            appendValue(output.next(key), change.raw()[key]);
        }
        output.close();
    }
    outputs.close();
    ContainerText resources(form.next("resource_changes"), Kind::Array);
    for (const ResourceChange* entry : plannedChanges(plan)) {
        appendResource(resources.next(), ResourceEdits(*entry, declarations, scheme), scheme);
    }
    resources.close();
    form.close();
}

} // namespace

std::unique_ptr<json::Document> editsFormOf(const Plan& plan, Scheme scheme) {
    const Declarations declarations(plan["configuration"]);
    std::string text;
    if (scheme == Scheme::Edits1) {
        appendForm(text, plan, declarations, scheme);
    } else {
        ContainerText both(text, Kind::Array);
        appendForm(both.next(), plan, declarations, scheme);
        ContainerText feeds(both.next(), Kind::Object);
        for (const auto& [key, item] : feedsOf(plan, declarations)) {
            feeds.next(key) += item;
        }
        feeds.close();
        both.close();
    }
    constexpr std::size_t levelsAdded = 5;
    return json::parse(std::make_shared<Bytes>(text), json::mostDepth + levelsAdded);
}

} // namespace plandiff
