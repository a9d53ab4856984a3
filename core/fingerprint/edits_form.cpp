#include "core/fingerprint/edits_form.h"

#include "core/fingerprint/edits.h"
#include "core/json/object_text.h"
#include "core/json/parser.h"

namespace plandiff {
namespace {

using json::appendValue;
using json::ContainerText;
using json::Kind;

void appendEdits(std::string& text, const std::vector<AttributeEdit>& attributes) {
    ContainerText edits(text, Kind::Object);
    for (const AttributeEdit& attribute : attributes) {
        ContainerText edit(edits.next(attribute.key), Kind::Array);
        appendValue(edit.next(), attribute.from);
        appendValue(edit.next(), attribute.to);
        if (attribute.unknown.exists()) {
            appendValue(edit.next(), attribute.unknown);
        } else {
            edit.next() += "false";
        }
        edit.close();
    }
    edits.close();
}

void appendChange(std::string& text, const ResourceEdits& resource) {
    ContainerText change(text, Kind::Object);
    for (const json::Value member : resource.entry->change.raw()) {
        if (!givesWayToEdits(member.key())) {
            appendValue(change.next(member.key()), member);
        }
    }
    appendValue(change.next("id"), resource.id);
    appendEdits(change.next("edits"), resource.attributes);
    change.close();
}

void appendResource(std::string& text, const ResourceEdits& resource) {
    ContainerText item(text, Kind::Object);
    appendValue(item.next("block"), resource.block);
    appendValue(item.next("provider"), resource.provider);
    if (resource.isWhole) {
        appendValue(item.next("entry"), resource.entry->raw);
    } else {
        ContainerText entry(item.next("entry"), Kind::Object);
        for (const json::Value member : resource.entry->raw) {
            if (member.key() == "change") {
                appendChange(entry.next("change"), resource);
            } else {
                appendValue(entry.next(member.key()), member);
            }
        }
        entry.close();
    }
    item.close();
}

} // namespace

std::unique_ptr<json::Document> editsFormOf(const Plan& plan) {
    std::string text;
    ContainerText form(text, Kind::Object);
    for (const json::Value section : plan.root()) {
        if (countsWhole(section.key())) {
            appendValue(form.next(section.key()), section);
        }
    }
    ContainerText outputs(form.next("output_changes"), Kind::Object);
    for (const Change& change : plannedOutputs(plan)) {
        ContainerText output(outputs.next(change.raw().key()), Kind::Object);
        for (const std::string_view key : {"actions", "after", "after_unknown"}) {
            appendValue(output.next(key), change.raw()[key]);
        }
        output.close();
    }
    outputs.close();
    ContainerText resources(form.next("resource_changes"), Kind::Array);
    for (const ResourceChange* entry : plannedChanges(plan)) {
        appendResource(resources.next(), ResourceEdits(*entry, plan));
    }
    resources.close();
    form.close();
    constexpr std::size_t levelsAdded = 4;
    return json::parse(std::make_shared<Bytes>(text), json::mostDepth + levelsAdded);
}

} // namespace plandiff
