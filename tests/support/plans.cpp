#include "tests/support/plans.h"

#include "core/plan/address.h"
#include "core/report/row_lines.h"
#include "core/report/whole_text.h"

#include <QString>
#include <algorithm>
#include <fstream>
#include <sstream>
#include <utility>

namespace plandiff::testing {
namespace {

std::string andThen(const std::string& members) {
    return members.empty() ? "" : "," + members;
}

void addOutline(std::string& text, const Row& row, std::size_t depth) {
    if (row.isSame || row.fold == Fold::Unchanged || row.fold == Fold::Echoes) {
        return;
    }
    text += std::string(2 * depth, ' ') + labelOf(row);
    if (row.kind == RowKind::Attribute) {
        const PerSide<MarkedText> cells = summariesOf(row);
        text += concat(": ", cells.left.text, " | ", cells.right.text);
    }
    std::vector<std::string> notes{actionsOf(row), remarksOn(row),
                                   row.placing.joins == Fold::Computed ? "computed" : ""};
    std::erase(notes, "");
    text += concat(notes.empty() ? "" : " # ", join(notes, "; "), "\n");
    for (const Row& child : row.kind == RowKind::Fold || row.hasParts ? Rows() : row.children) {
        addOutline(text, child, depth + 1);
    }
}

void addShown(std::string& text, const Row& row) {
    text += concat(labelOf(row), "\n", noteOf(row), "\n", identityOf(row), "\n", formatPath(row.path), "\n",
                   rowAsMarkdown(row));
    const PerSide<WholeValues> values = wholeValuesOf(row);
    for (const Side side : bothSides) {
        text += concat(values[side].before.value_or(""), "\n", values[side].after.value_or(""), "\n");
    }
    for (const WholeText& whole :
         {row.kind == RowKind::Subject || row.topic ? wholeText(row) : WholeText(), valueText(row)}) {
        for (const TextLine& line : whole.lines) {
            text += concat(line.label, "\n", line.sides.left.value_or(MarkedText()).text, "\n",
                           line.sides.right.value_or(MarkedText()).text, "\n");
        }
    }
    for (const Row& child : row.loadChildren ? row.loadChildren() : row.children) {
        addShown(text, child);
    }
}

} // namespace

std::string jsonText(std::string_view text) {
    return replaced(text, "'", "\"");
}

Entry creating(const std::string& after, const std::string& change) {
    return {.actions = "'create'", .after = after, .change = change};
}

Entry updating(const std::string& before, const std::string& after, const std::string& change) {
    return {.before = before, .after = after, .change = change};
}

Entry keeping(const std::string& values, const std::string& change) {
    return {.actions = "'no-op'", .before = values, .after = values, .change = change};
}

Entry at(const std::string& address, Entry entry) {
    entry.address = address;
    return entry;
}

std::string listOf(const std::vector<Entry>& entries) {
    std::vector<std::string> texts;
    for (const Entry& entry : entries) {
        const std::string_view type = parseAddress(entry.address).value_or(Address()).type;
        const std::string_view provider =
            contains(entry.entry, "provider_name") ? "" : "'provider_name':'example.com/acme/p',";
        texts.push_back(concat("{'address':'", entry.address, "','mode':'managed','type':'", type, "',", provider,
                               "'change':{'actions':[", entry.actions, "],'before':", entry.before,
                               ",'after':", entry.after, andThen(entry.change), "}", andThen(entry.entry), "}"));
    }
    return concat("[", join(texts, ","), "]");
}

std::string planOf(const std::vector<Entry>& entries, const std::string& more) {
    return jsonText(concat("{'format_version':'1.2','terraform_version':'1.9.0','resource_changes':", listOf(entries),
                           andThen(more), "}"));
}

std::string configured(const std::string& expressions, const std::string& more) {
    return concat(
        "'configuration':{'root_module':{'resources':[{'address':'t.a','mode':'managed','type':'t','expressions':",
        expressions, "}]", andThen(more), "}}");
}

PlanPtr load(const std::string& text) {
    return loadPlan(sourceFromBytes("plan.json", text));
}

SchemaPtr schemaOf(const std::string& block) {
    return loadSchema(sourceFromBytes(
        "schema.json", jsonText(concat("{'provider_schemas':{'example.com/acme/p':{'resource_schemas':{'t':{'block':",
                                       block, "}}}}}"))));
}

Report compare(const std::string& left, const std::string& right, ExplainOptions options) {
    options.strictFingerprint = true;
    return explain({load(left), load(right)}, options);
}

std::string outline(const Report& report, Group group) {
    std::string text;
    for (const Row& heading : flatRows(report)) {
        for (const Row& row : heading.group == group ? heading.children : std::vector<Row>()) {
            addOutline(text, row, 0);
        }
    }
    return text;
}

std::string reviewOf(const Report& report) {
    std::string text;
    const std::string whole = render(report, Format::Text);
    for (const std::string_view line :
         split(std::string_view(whole).substr(std::min(whole.find("\n\n"), whole.size())), '\n')) {
        const std::string squeezed = QString::fromUtf8(QByteArrayView(line)).simplified().toStdString();
        text += line.starts_with(' ') ? squeezed + "\n" : "";
    }
    return text;
}

std::string calloutsOf(const Report& report) {
    std::string text;
    for (const CalloutItem& callout : report.callouts) {
        const std::string line =
            concat(nameOf(callout.advice->callout), callout.advice->certain ? " certain " : " possible ",
                   callout.address.value_or(""), " ", formatPath(callout.path));
        text += concat(trimmed(line), "\n");
    }
    return text;
}

std::string everythingShown(const Report& report) {
    std::string text;
    for (const Format format : {Format::Text, Format::Json, Format::Markdown, Format::Html}) {
        text += render(report, format, {.everyRow = true});
    }
    for (const Row& group : report.review) {
        addShown(text, group);
    }
    return text;
}

std::filesystem::path testFile(const std::string& name) {
    return std::filesystem::path(PLANDIFF_TESTS_DIR) / name;
}

std::string readFile(const std::filesystem::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

void writeFile(const std::filesystem::path& path, std::string_view content) {
    std::ofstream(path, std::ios::binary) << content;
}

std::vector<std::filesystem::path> allCases(const std::string& collection) {
    std::vector<std::filesystem::path> folders;
    for (const auto& entry : std::filesystem::directory_iterator(testFile(collection))) {
        if (entry.is_directory()) {
            folders.push_back(entry.path());
        }
    }
    std::ranges::sort(folders);
    return folders;
}

std::string errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

} // namespace plandiff::testing
