// A program whose run is stopped and resumed, on a site with a login and an order form.
#pragma once

#include <algorithm>
#include <csignal>

#include "tests/support/program.h"

namespace browser_agent::testing {

struct Resuming : Program {
    Resuming() {
        site.page("/", R"(<h1>Front page</h1><a href=/sign-in>Sign in</a> <a href=/help target=_blank>Help</a>
            <form method=post action=/order><input name=item aria-label=Item><button>Order</button></form>)");
        site.page("/sign-in", R"(<script>document.cookie = 'sid=crumb7731'; localStorage.token = 'token5520';
            sessionStorage.cart = 'cart1'; location.replace('/inside')</script>)");
        site.page("/inside", R"(<script>document.write(
            `Inside: ${document.cookie} ${localStorage.token} ${sessionStorage.cart}`.replace(/\d/g, ''))</script>)");
        site.page("/order", "Thank you. Your number is 4471.");
        site.page("/help", "Help page");
    }

    void start_resume(const Script& script = {}, const Words& more = {}) {
        model.play(script);
        Words arguments{"resume", run_folder(), "--json"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        start(arguments);
    }

    Run resume(const Script& script = {}, const Words& more = {}) {
        start_resume(script, more);
        return finish();
    }

    void kill_when(const std::function<bool()>& condition, int signal = SIGKILL) {
        const bool came_true = eventually(condition);
        send_signal(signal);
        finish();
        if (!came_true) throw std::runtime_error("The run did not get to where it was to be killed.");
    }

    // Plays the script, and kills the run while it waits for the next answer.
    void run_and_kill(Script script) {
        script.emplace_back(never_answers());
        start_run(script);
        kill_when([&] { return model.views().size() == script.size(); });
    }

    [[nodiscard]] auto posts_to(const std::string& path) const {
        return std::ranges::count(site.visits(path), "POST", &Request::method);
    }

    [[nodiscard]] fs::path logins() const { return home() / ".local/state/browser-agent/logins"; }
    [[nodiscard]] fs::path kept_login() const { return fs::directory_iterator(logins())->path(); }
};

inline constexpr std::string_view signed_in = "Inside: sid=crumb token cart";

}  // namespace browser_agent::testing
