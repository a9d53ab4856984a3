// Turns a risk's plan values into text that may be shown.
#pragma once

#include "core/review/stake.h"
#include "core/secrets/masker.h"

#include <unordered_map>

namespace plandiff {

/// For the risks of one resource.
class RiskMasker {
public:
    RiskMasker(const Masker& masker, const ResourceChange& resource) : m_masker(masker), m_resource(resource) {}

    Happening mask(const Risk& risk);
    /// It stops before a secret key.
    Path mask(const Path& path) { return siteOf(path).path; }

private:
    struct Site {
        Path path;
        Secrecy secrecy;
        bool isHidden = false;
        /// What may be shown of each string that the place lies in and that holds a secret.
        std::vector<const std::string*> maskedTexts;

        bool shows(std::string_view piece) const;
    };

    Site siteOf(const Path& path);
    void enterText(Site& site, const PlanValue& text);
    std::string textOf(const PlanValue& value, const Path& path);
    ShownExtent extentOf(const Extent& extent);
    std::string lastKeysOf(const Path& path, std::size_t most);

    const Masker& m_masker;
    const ResourceChange& m_resource;
    std::unordered_map<const char*, std::optional<std::string>> m_maskedTexts; ///< by where the string starts
};

} // namespace plandiff
