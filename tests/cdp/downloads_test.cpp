#include "cdp/downloads.h"

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "base/environment.h"
#include "base/json.h"
#include "base/scratch_directory.h"

namespace browser_agent {
namespace {

struct Downloading {
    ScratchDirectory folder{Environment::of_this_process().temporary_directory()};
    Downloads downloads{folder.path()};
    Notices notices;

    void download(const std::string& name, const std::string& state) {
        downloads.begin("id", name);
        std::ofstream(folder.path() / "id") << "data";
        downloads.update({{"guid", "id"}, {"state", state}}, notices);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Downloading, "a download gets a harmless name that no other has") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"a.csv", "a.csv"},     {"a.csv", "a (2).csv"},
        {"../../up", "_.._up"}, {".profile", "profile"},
        {"-rf", "rf"},          {"..", "download"},
        {"a\x1b\nb", "a_b"},    {std::string(400, 'n') + ".txt", std::string(150, 'n') + ".txt"}};
    for (const auto& [suggested, saved] : cases) {
        download(suggested, "completed");
        CHECK(downloads.saved().back() == folder.path() / saved);
        CHECK(std::filesystem::exists(folder.path() / saved));
    }
}

TEST_CASE_FIXTURE(Downloading, "a download that broke off is reported and not listed") {
    download("a.csv", "canceled");
    CHECK(downloads.saved().empty());
    CHECK(notices.take().at(0) == "The download of \"a.csv\" failed.");
}

}  // namespace browser_agent
