// Plans for the window's tests: real ones from tests/, and small ones made to order.
#pragma once

#include "ui/state/open_pair.h"

#include <random>

namespace plandiff::ui {

std::filesystem::path testFile(std::string_view name);
PathPair casePair(std::string_view name);
/// Of a real stack: a new tag on 14 resources, over four edits of which one replaces a queue.
PathPair noisyPair();
/// Two saved plans, between which one local was edited. Their source has a secret in a comment, and one in a literal.
PathPair editedSourcePair();
std::string contentOf(const std::filesystem::path& path);

struct Creation {
    std::string module; ///< "module.net", or empty
    std::string type;
    std::string name;
    std::string after;            ///< JSON
    std::string sensitive = "{}"; ///< JSON
};

/// `more` is further top-level members, each with a comma before it.
std::string planOf(const std::vector<Creation>& resources, std::string_view more = {});
/// Three resources in two modules. `ami` and `port` differ from one `edition` to another, and the bucket does not.
std::string smallPlan(int edition);
/// One secret under a mark, in a variable, under a credential's name, as a map key, and the first again unmarked.
std::string planWithSecrets(std::mt19937& random, QStringList& secrets);
/// `text` is as between JSON's quotes.
std::string objectWith(std::string_view key, std::string_view text);

} // namespace plandiff::ui
