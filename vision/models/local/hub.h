// Listing and downloading the files of a public Hugging Face repository. Both throw ModelUnavailable.
#pragma once

#include <filesystem>

#include "base/log.h"
#include "base/net/http.h"

namespace browser_agent {

struct HubFile {
    std::string path;
    std::int64_t bytes = 0;
    std::string sha256;  // Empty if the hub gives none.
};

class HubRepository {
public:
    // `name` is USER/REPO.
    HubRepository(std::string name, const Environment& environment);

    [[nodiscard]] std::vector<HubFile> list(const Progress& progress);
    // Goes on where an earlier download stopped. `target` appears only when it is whole and its checksum is right.
    void download(const HubFile& file, const std::filesystem::path& target, const Log& log, const Progress& progress);

private:
    [[noreturn]] void fail(const HttpResponse& response) const;

    std::string name_;
    std::string hub_url_;
    HttpClient http_;
};

// Such as "3.6 GB".
[[nodiscard]] std::string size_in_words(std::int64_t bytes);

}  // namespace browser_agent
