// A scripted server in place of every provider, and the options and variables that lead to it.
#pragma once

#include <deque>
#include <mutex>

#include "base/error.h"
#include "tests/support/server.h"
#include "vision/models/models.h"

namespace browser_agent::testing {

// Every answer reports 1000 tokens in, 400 of them cached, and 50 out.
[[nodiscard]] Response chat_answer(const Json& content = "fine", const std::string& finish_reason = "stop");
// Asks to be retried at once, so that tests need not wait.
[[nodiscard]] Response refusal(int status, const std::string& message, Json more = Json::object());

// Shaped like the loop's: an envelope around a list of actions with optional fields.
[[nodiscard]] Json actions_schema();
// Has every part, and says in `current` what it was written for.
[[nodiscard]] Prompt full_prompt(const PromptLimits& fit, Size viewport);

// The Error that `work` must throw.
[[nodiscard]] Error error_of(const std::function<void()>& work);

class StandIn {
public:
    explicit StandIn(std::deque<Response> script = {});

    [[nodiscard]] Models open();
    Completion ask(Model& model) const;
    // Opens the models anew for one question.
    Completion ask() { return ask(*open().main); }

    [[nodiscard]] std::string url() const { return server_.url(); }
    [[nodiscard]] Json body(std::size_t request) const { return Json::parse(requests.at(request).body); }

    Options options;
    Environment environment;
    AskPerson person;
    std::function<Response(const Request&)> otherwise;  // After the script.
    std::vector<Request> requests;
    std::string logged;

private:
    std::deque<Response> script_;
    std::mutex mutex_;
    Server server_;
};

}  // namespace browser_agent::testing
