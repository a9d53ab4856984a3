// The Review menu: ticks, flags and notes, rules, and the end of a review.
#pragma once

#include "ui/commands/open_commands.h"

namespace plandiff::ui {

class ReviewCommands : public Commands {
public:
    ReviewCommands(const Workspace& workspace, OpenCommands& open, QMenu& menu);

private:
    void addMarkCommands(QMenu& menu);
    void addRulesCommands(QMenu& menu);
    void addForgetCommands(QMenu& menu);
    void finish();
    void verify(const Source& receipt);
    std::filesystem::path rulesFile() const;

    OpenCommands& m_open;
    QString m_position; ///< what the status bar was last told of a step
};

} // namespace plandiff::ui
