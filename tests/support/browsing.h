// A Driver on real Chromium with a site of its own, for tests of seeing and acting that need no model.
#pragma once

#include <optional>
#include <string>

#include "agent/dispatch/dispatcher.h"
#include "base/os/scratch_directory.h"
#include "tests/support/site.h"

namespace browser_agent::testing {

// Options and secrets may be changed until the first page is opened.
class Browsing {
public:
    // Serves the markup at "/", opens it and observes.
    void open(const std::string& html);
    void go_to(const std::string& url);

    // Performs the action and then observes, as a step of a run does.
    Outcome act(const Json& action);
    // Without observing, so that the newest observation stays as it was.
    Outcome dispatch(const Json& action, const Progress& limit);
    // As act, for an action on the control of that name.
    Outcome act(const std::string& action, const std::string& name, Json fields = Json::object());
    Outcome click(const std::string& name) { return act("click", name); }
    Outcome type(const std::string& name, const std::string& text) { return act("type", name, {{"text", text}}); }
    void observe();

    // Of the newest observation.
    [[nodiscard]] const Observation& seen() const { return seen_; }
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool shows(std::string_view part) const;
    [[nodiscard]] std::vector<Line> controls(const std::string& name) const;
    // Throws, with the observation, if there is none.
    [[nodiscard]] Line control(const std::string& name, std::size_t nth = 0) const;

    [[nodiscard]] Driver& driver();
    [[nodiscard]] Browser& browser();

    Site site;
    Options options;
    Resources resources{options, Environment::of_this_process()};
    Progress progress{5min};
    ScratchDirectory folder{resources.environment.temporary_directory()};

private:
    std::optional<Browser> own_browser_;
    std::optional<Driver> driver_;
    Observation seen_;
};

// "ok", or the error's code.
[[nodiscard]] std::string code_of(const Outcome& outcome);

}  // namespace browser_agent::testing
