// A model behind OpenAI's API that answers from a script and keeps what it was sent.
#pragma once

#include <concepts>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.h"
#include "tests/support/server.h"
#include "vision/picture.h"

namespace browser_agent::testing {

// One request, as the model reads it.
struct View {
    std::string model;
    std::string system;
    std::string text;   // The last message: the outcomes and the observation.
    std::string whole;  // The text of every message.
    std::optional<Picture> picture;

    [[nodiscard]] bool shows(std::string_view part) const;
    // Both throw if no control has that name.
    [[nodiscard]] int index_of(const std::string& name) const;
    [[nodiscard]] Json point_of(const std::string& name) const;
};

// Its constructors are implicit so that a script reads as a list.
class Turn {
public:
    // Sent as JSON, with each "index" that is a control's name replaced by its number.
    Turn(Json reply);         // NOLINT(*-explicit-*)
    Turn(Response response);  // NOLINT(*-explicit-*)
    template <std::invocable<const View&> Choose>
    Turn(Choose choose)  // NOLINT(*-explicit-*)
        : answer_([choose = std::move(choose)](const View& view) { return Turn(choose(view)).answer(view); }) {}

    [[nodiscard]] Response answer(const View& view) const { return answer_(view); }

private:
    std::function<Response(const View&)> answer_;
};

using Script = std::vector<Turn>;

// Each costs 1000 input tokens, 400 of them cached, and 50 output tokens.
[[nodiscard]] Response says(const std::string& text, const std::string& finish_reason = "stop");
[[nodiscard]] Response never_answers();

namespace turn {

[[nodiscard]] Json act(const std::string& action, Json fields = Json::object());
[[nodiscard]] Json click(const std::string& name);
[[nodiscard]] Json type(const std::string& name, const std::string& text);
[[nodiscard]] Json submit(const std::string& name, const std::string& text);
[[nodiscard]] Json keys(const std::string& keys);
[[nodiscard]] Json navigate(const std::string& url);
[[nodiscard]] Json wait_for(const std::string& text);
[[nodiscard]] Json done(const Json& result = "Finished");

}  // namespace turn

class ScriptedModel {
public:
    ScriptedModel();

    // Forgets the earlier script and views. Past the script's end, the model says done.
    void play(const Script& script);

    [[nodiscard]] std::string url() const { return server_.url() + "/v1"; }
    [[nodiscard]] std::vector<View> views() const;
    // Why a turn could not be played, such as a control that was not listed. Empty if all were.
    [[nodiscard]] std::string mishap() const;

private:
    Response answer(const Request& request);

    mutable std::mutex mutex_;
    std::deque<Turn> script_;
    std::vector<View> views_;
    std::string mishap_;
    Server server_;
};

}  // namespace browser_agent::testing
