#include "cdp/launch/locations.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "base/os/files.h"
#include "base/os/scratch_directory.h"

namespace browser_agent {
namespace {

TEST_CASE("a Mac's browsers are found in Applications, and their profiles in Application Support") {
    const ScratchDirectory home(Environment::of_this_process().temporary_directory());
    const Environment environment{{{"HOME", home.path()}, {"PATH", home.path()}}};
    const fs::path chrome = home.path() / "Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
    make_directories(chrome.parent_path());
    write_atomically(chrome, "");
    fs::permissions(chrome, fs::perms::owner_all);

    CHECK(find_whole_browser(environment, OperatingSystem::MacOs) == chrome);
    CHECK_FALSE(find_whole_browser(environment, OperatingSystem::Linux));

    const auto on_a_mac = browser_locations(environment, OperatingSystem::MacOs);
    const auto found = std::ranges::find(on_a_mac, std::optional(chrome), &BrowserLocation::program);
    REQUIRE(found != on_a_mac.end());
    CHECK(found->user_data_dir == home.path() / "Library/Application Support/Google/Chrome");
    CHECK(std::ranges::count(browser_locations(environment, OperatingSystem::Linux), home.path() / ".config/chromium",
                             &BrowserLocation::user_data_dir) == 1);
}

}  // namespace
}  // namespace browser_agent
