#include "tests/ui/plans.h"

#include "ui/support/strings.h"

#include <fstream>
#include <sstream>

namespace plandiff::ui {

std::filesystem::path testFile(std::string_view name) {
    return std::filesystem::path(PLANDIFF_TESTS_DIR) / name;
}

PathPair casePair(std::string_view name) {
    return perSide([&](Side side) { return testFile(concat("cases/", name, "/", nameOf(side), ".json")); });
}

PathPair noisyPair() {
    return perSide([](Side side) { return testFile(concat("../resources/examples/noisy-", nameOf(side), ".json")); });
}

PathPair editedSourcePair() {
    return perSide([&](Side side) { return testFile(concat("ui/edited-source/", nameOf(side), ".tfplan")); });
}

std::string contentOf(const std::filesystem::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

std::string planOf(const std::vector<Creation>& resources, std::string_view more) {
    std::vector<std::string> entries;
    entries.reserve(resources.size());
    for (const auto& [module, type, name, after, sensitive] : resources) {
        entries.push_back(concat(
            R"({"address":")", module, module.empty() ? "" : ".", type, ".", name, R"(","mode":"managed","type":")",
            type, R"(","name":")", name, R"(","change":{"actions":["create"],"before":null,"after":)", after,
            R"(,"after_unknown":{},"before_sensitive":false,"after_sensitive":)", sensitive, "}}"));
    }
    return concat(R"({"format_version":"1.2","terraform_version":"1.9.0","planned_values":{"root_module":{}},)",
                  R"("resource_changes":[)", join(entries, ","), "]", more, "}");
}

std::string smallPlan(int edition) {
    const std::string number = std::to_string(edition);
    return planOf({{"", "aws_instance", "web", concat(R"({"ami":"ami-)", number, R"(","size":"t3.micro"})")},
                   {"", "aws_s3_bucket", "logs", R"({"bucket":"Zürich-archive"})"},
                   {"module.net", "aws_lb", "front", concat(R"({"port":808)", number, "}")}});
}

std::string objectWith(std::string_view key, std::string_view text) {
    return concat("{\"", key, "\":\"", text, "\"}");
}

std::string planWithSecrets(std::mt19937& random, QStringList& secrets) {
    std::array<std::string, 4> planted;
    for (std::string& secret : planted) {
        secret = concat("zq", std::to_string(random()), "x", std::to_string(random()));
        secrets << toQt(secret);
    }
    const auto& [marked, variable, named, key] = planted;
    return planOf(
        {{"", "a_db", "main",
          concat(R"({"marked":")", marked, R"(","password":")", named, R"(","keyed":{")", key, R"(":1},"url":"db://)",
                 marked, R"(@host","script":"one\nexport X=)", variable, R"(\nthree"})"),
          R"({"marked":true,"keyed":true})"}},
        concat(R"(,"variables":{"pin":{"value":")", variable,
               R"("}},"configuration":{"root_module":{"variables":{"pin":{"sensitive":true}}}})"));
}

} // namespace plandiff::ui
