// The last step of a release, on stand-ins for the programs, and the GitHub action that installs from its files.
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace release_suite {

using namespace plandiff;
using namespace plandiff::testing;

class TestRelease : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        m_version = trimmed(runCli({"--version"}).out.substr(std::string_view("plandiff-cli ").size()));
        const std::string pack =
            "mkdir built && cd built\n"
            "for target in linux-x86_64 linux-arm64 macos-arm64 windows-x86_64.exe; do\n"
            "printf '#!/bin/sh\\necho built for %s\\n' $target >plandiff-cli-$version-$target\n"
            "touch plandiff-cli-$version-$target.licences.txt\n"
            "done\n"
            "touch plandiff-$version-{linux-x86_64-portable.tar.gz,windows-x86_64.zip} "
            "plandiff{,-cli}_${version}_amd64.deb\n"
            "git init -q && git add . && git -c user.name=test -c user.email=test@example.org commit -qm Test\n"
            "GIT_DIR=$PWD/.git \"$project/packaging/release_files.sh\" https://example.org/o/r . \"$release\" "
            ">/dev/null";
        COMPARE_TEXT(outputOf(pack), "");
    }

    void oneFileHoldsEveryChecksum() {
        COMPARE_TEXT(
            replaced(outputOf("cd \"$release\" && LC_ALL=C sha256sum --check SHA256SUMS | LC_ALL=C sort"), m_version,
                     "V"),
            "plandiff-cli_V_amd64.deb: OK\nplandiff-cli_V_darwin_arm64.tar.gz: OK\n"
            "plandiff-cli_V_linux_amd64.tar.gz: OK\nplandiff-cli_V_linux_arm64.tar.gz: OK\n"
            "plandiff-cli_V_windows_amd64.zip: OK\nplandiff.rb: OK\nplandiff_V_amd64.deb: OK\n"
            "plandiff_V_linux_amd64.tar.gz: OK\nplandiff_V_source.tar.gz: OK\nplandiff_V_windows_amd64.zip: OK\n");
    }

    void theFormulaNamesTheSourceArchive() {
        const std::string formula = outputOf("cat \"$release/plandiff.rb\"");
        VERIFY_HAS(formula, replaced("url \"https://example.org/o/r/releases/download/v#/plandiff_#_source.tar.gz\"",
                                     "#", m_version));
        VERIFY_HAS(formula, concat("sha256 \"", outputOf("sha256sum \"$release\"/*_source.tar.gz").substr(0, 64)));
    }

    void theActionInstallsOnlyAnArchiveWithTheRightChecksum() {
        const auto installed = [&](const std::string& architecture) {
            return outputOf(
                concat("export RUNNER_OS=Linux RUNNER_TEMP=$PWD GITHUB_PATH=$PWD/path RUNNER_ARCH=", architecture,
                       "\n"
                       "checksum=$(grep \"cli.*linux_amd64\" \"$release/SHA256SUMS\" | cut -c-64)\n"
                       "\"$project/.github/actions/install/install.sh\" \"file://$PWD\" $version $checksum\n"
                       "\"$(cat path)/plandiff-cli\""));
        };
        VERIFY_HAS(installed("ARM64"), "::error::The checksum of");
        QVERIFY(!std::filesystem::exists(m_scratch.path("path")));
        COMPARE_TEXT(installed("X64"), "built for linux-x86_64\n");
    }

private:
    /// Of both streams.
    std::string outputOf(const std::string& script) const {
        QProcess shell;
        shell.setWorkingDirectory(QString::fromStdString(m_scratch.path()));
        shell.setProcessChannelMode(QProcess::MergedChannels);
        shell.start(QStringLiteral("bash"),
                    {QStringLiteral("-ec"),
                     QString::fromStdString("project=$0 version=$1 release=$PWD/releases/download/v$1\n" + script),
                     QString::fromStdString(testFile("..").string()), QString::fromStdString(m_version)});
        shell.waitForFinished(-1);
        return shell.readAll().toStdString();
    }

    Scratch m_scratch;
    std::string m_version;
};

const plandiff::testing::Suite<TestRelease> suite("release");

} // namespace release_suite

#include "tst_release.moc"
