#include "tests/e2e/logins/persons_browser.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "base/net/http.h"
#include "cdp/browser.h"

namespace browser_agent::testing {

PersonsBrowser::PersonsBrowser(Site& site, const std::string& html)
    : home_(Environment::of_this_process().temporary_directory()) {
    site.page("/mine", html + "<script>document.title = 'Mine'; onload = () => fetch('/mine-loaded')</script>");
    const Json preferences{{"partition", {{"default_zoom_level", {{"x", std::log(1.5) / std::log(1.2)}}}}},
                           {"download", {{"default_directory", downloads().string()}}}};
    make_directories(profile() / "Default");
    make_directories(downloads());
    write_atomically(profile() / "Default/Preferences", to_text(preferences));

    Options whole_browser;
    whole_browser.headless = false;
    Environment environment = Environment::of_this_process();
    const fs::path program = find_browser(whole_browser, environment);
    environment.variables["HOME"] = environment.variables["TMPDIR"] = home_.path();
    process_.emplace(
        Command{.arguments = {program, "--headless", "--no-sandbox", "--no-first-run", "--disable-sync",
                              "--disable-background-networking", "--disable-component-update", "--password-store=basic",
                              "--force-device-scale-factor=2", "--remote-debugging-port=0",
                              "--user-data-dir=" + profile().string(), site.url("/mine")},
                .environment = environment,
                .dies_with_thread = true});
    const fs::path port_file = profile() / "DevToolsActivePort";
    const auto is_up = [&] {
        return fs::exists(port_file) && split(read_file(port_file), "\n").size() == 2 &&
               !site.visits("/mine-loaded").empty();
    };
    REQUIRE(eventually(is_up));
    const auto lines = split(read_file(port_file), "\n");
    port_ = lines[0];
    websocket_path_ = lines[1];
}

std::string PersonsBrowser::titles() const {
    const HttpResponse list = HttpClient({}).send({.url = url() + "/json/list"}, Progress(30s));
    Words titles;
    for (const Json& target : parse_json(list.body).value_or(nullptr)) {
        if (text_at(target, "type") == "page") titles.push_back(text_at(target, "title"));
    }
    std::ranges::sort(titles);
    return join(titles, ",");
}

}  // namespace browser_agent::testing
