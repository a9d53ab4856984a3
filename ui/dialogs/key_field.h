// Where a key file is chosen. Neither the key nor its path is remembered.
#pragma once

#include <QLineEdit>
#include <filesystem>

namespace plandiff::ui {

class KeyField : public QLineEdit {
public:
    explicit KeyField(const QString& placeholder);

    std::filesystem::path path() const;
};

} // namespace plandiff::ui
