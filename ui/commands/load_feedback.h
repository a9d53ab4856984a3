// Tells the user how loading went, and asks what it cannot go on without.
#pragma once

#include "ui/commands/workspace.h"

namespace plandiff::ui {

class LoadFeedback : public QObject {
public:
    explicit LoadFeedback(const Workspace& workspace);

private:
    void loaded(Purpose purpose);
    void reportSides();
    void reportErrors(const std::vector<Error>& errors);
    void reportOutdated(const std::filesystem::path& path);
    /// Asks once about the saved plans of the request, then opens it.
    void askToConvert(const Request& request);
    Conversion suggestionFor(const PlanInput& input, const std::vector<std::string>& tools) const;

    Workspace m_workspace;
    std::optional<Conversion> m_lastConversion;
    std::filesystem::path m_lastPlanFolder;
};

} // namespace plandiff::ui
