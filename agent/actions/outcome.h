// What came of one action, as facts. Sentences are made from them for a reader, and no code reads those back.
#pragma once

#include <any>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "agent/actions/action.h"
#include "cdp/requests.h"
#include "vision/observation/messages.h"
#include "vision/picture.h"

namespace browser_agent {

// The model's last word on the task.
struct Verdict {
    bool success = false;
    Json result;
};

// Where an action has led, if that is somewhere else.
struct Arrival {
    enum class Kind : std::uint8_t { OtherPage, OtherTab, NoTab, OpenDialog };

    Kind kind = Kind::OtherPage;
    int tab = 0;
    std::string url;
};

// A field that kept only a part of what was typed, or made something else of it.
struct SpoiltValue {
    std::string field;
    std::string asked;
    std::string held;
};

struct Outcome {
    Action action;
    std::optional<Error> error;
    std::any result;  // What the action's `run` gave, if it got that far.
    Summary summary;  // Of the result.

    bool sent_input = false;
    std::vector<std::string> notices;  // What else happened in the browser. May hold the page's words.
    Clock::time_point began;
    std::vector<PageRequest> requests;  // That began during the action, in order, as they stood at its end.
    std::vector<PageRequest> open;      // Those of them that the page is still waiting for.
    std::vector<PageRequest> failures;  // That are news, also of requests that an earlier action left open.
    std::vector<PageMessage> messages;  // That the page showed during the action.
    std::optional<SpoiltValue> spoilt;  // By this action's typing, or as it left the field of an earlier one.
    std::optional<Arrival> arrival;
    bool ends_list = false;   // Later actions were written for a page that may be gone.
    std::string user_answer;  // Which, unlike the rest, may be trusted.
    std::optional<Verdict> verdict;
    std::optional<Picture> picture;  // Of a file or from a program, for whoever asked. It is not kept.
    bool is_in_program = false;      // The program's own outcome stands for it in the result.

    // Null unless it was that action, and it did not fail.
    template <typename Typed>
    [[nodiscard]] const ResultOf<Typed>* result_of() const {
        return error || action.as<Typed>() == nullptr ? nullptr : std::any_cast<ResultOf<Typed>>(&result);
    }
};

// The action's fields, then "ok", "output", "requests", "messages" and "error".
void to_json(Json& json, const Outcome& outcome);

[[nodiscard]] std::string arrival_text(const Arrival& arrival);
// Of the requests that failed or are still open.
[[nodiscard]] std::vector<std::string> request_sentences(const Outcome& outcome);
// What happened, and what followed.
[[nodiscard]] std::string output_text(const Outcome& outcome);
// The same after the error, if there is one.
[[nodiscard]] std::string outcome_text(const Outcome& outcome);
[[nodiscard]] std::string failure_text(std::string_view code, std::string_view message, Committed committed,
                                       std::string_view output);

}  // namespace browser_agent
