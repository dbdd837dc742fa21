#include "cdp/context/downloads.h"

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/json.h"
#include "base/os/environment.h"
#include "base/os/scratch_directory.h"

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
        CHECK(downloads.record().saved.back() == folder.path() / saved);
        CHECK(std::filesystem::exists(folder.path() / saved));
    }
}

TEST_CASE_FIXTURE(Downloading, "a download that broke off is reported and not listed") {
    download("a.csv", "canceled");
    CHECK(downloads.record().saved.empty());
    CHECK(std::get<notice::Download>(notices.take().at(0)).state == notice::Download::State::Failed);
    CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE_FIXTURE(Downloading, "a download is cancelled once it has outgrown the room that is left") {
    downloads.begin("id", "endless.bin");
    std::ofstream(folder.path() / "id.crdownload") << "data";
    const auto receive = [&](double bytes) {
        return downloads.update({{"guid", "id"}, {"state", "inProgress"}, {"receivedBytes", bytes}}, notices);
    };
    CHECK(receive(4) == Downloads::Next::GoOn);
    CHECK(receive(1e19) == Downloads::Next::Cancel);
    CHECK(std::get<notice::Download>(notices.take().at(0)).reason == "downloads may take half of the free disk space");
    CHECK(std::filesystem::is_empty(folder.path()));
    CHECK_FALSE(downloads.running_since({}));
    CHECK(downloads.record().unfinished.at(0).name == "endless.bin");
}

TEST_CASE_FIXTURE(Downloading, "at the end, what is unfinished is removed and what is saved stays") {
    download("a.csv", "completed");
    downloads.begin("other", "b.csv");
    std::ofstream(folder.path() / "other.crdownload") << "da";
    REQUIRE(downloads.record().unfinished.size() == 1);
    CHECK(downloads.record().unfinished[0].name == "b.csv");
    downloads.discard_unfinished();
    CHECK_FALSE(std::filesystem::exists(folder.path() / "other.crdownload"));
    CHECK(std::filesystem::exists(folder.path() / "a.csv"));
}

TEST_CASE_FIXTURE(Downloading, "downloads past the limit on their number are not kept") {
    for (std::size_t number = 0; number < Downloads::max_files; ++number) download(std::to_string(number), "completed");
    std::ignore = notices.take();
    download("more.csv", "completed");
    CHECK(downloads.record().saved.size() == Downloads::max_files);
    CHECK(std::get<notice::Download>(notices.take().at(0)).reason == "1000 files is the limit");
    CHECK_FALSE(std::filesystem::exists(folder.path() / "id"));
}

}  // namespace browser_agent
