// The files of a run or a connection: its downloads, what it has written, and what the operator offers for reading.
// All that is known of them is on the disk, so a run that is resumed has them too.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agent/files/document.h"
#include "credentials/secrets.h"

namespace browser_agent {

enum class WriteMode : std::uint8_t { Replace, Append };

// Up to `most` of those that the option `files` or `uploads` names. Throws BadInput if something named does not exist.
[[nodiscard]] std::vector<fs::path> offered_files(const std::vector<std::string>& offered, std::size_t most);

class RunFiles {
public:
    static constexpr std::size_t largest_written = std::size_t{32} << 20;

    struct Folders {
        [[nodiscard]] static Folders in(const fs::path& run) { return {run / "downloads", run / "files"}; }

        fs::path downloads;
        fs::path written;
    };
    struct Entry : NamedPath {
        std::string_view source;  // "download", "written" or "offered"
    };

    RunFiles(Folders folders, const std::vector<std::string>& offered, const Secrets& secrets,
             const Environment& environment)
        : folders_(std::move(folders)), offered_(offered), secrets_(secrets), environment_(environment) {}

    // Their names are redacted, and no two are alike.
    [[nodiscard]] std::vector<Entry> list() const;
    [[nodiscard]] std::vector<fs::path> written() const;

    // By its name or its path. Throws NotPermitted for any other file, and what Document does.
    [[nodiscard]] std::shared_ptr<const Document> open(const std::string& name, const Progress& progress,
                                                       const std::string& encoding = "");

    // Secrets are taken out, and a table's formulas made text. Throws NotPermitted, InvalidAction, ResourceLimit, and
    // ToolFailed if the disk refuses.
    NamedPath write(const std::string& name, std::string_view text, WriteMode mode);

    // The download or written file of that name, if there is one. Throws NotPermitted if it holds a secret, or could
    // hide one that may not go to that origin.
    [[nodiscard]] std::optional<fs::path> for_upload(const std::string& name, const std::string& origin,
                                                     const Progress& progress) const;

private:
    [[nodiscard]] std::vector<Entry> own_files() const;
    [[nodiscard]] std::optional<NamedPath> find_in(const std::vector<Entry>& files, const std::string& name) const;
    [[nodiscard]] fs::path path_to_write(const std::string& name) const;

    Folders folders_;
    const std::vector<std::string>& offered_;
    const Secrets& secrets_;
    const Environment& environment_;

    // The last few that were opened, since each part of a PDF would otherwise parse the whole.
    std::vector<std::pair<std::string, std::shared_ptr<const Document>>> opened_;
};

}  // namespace browser_agent
