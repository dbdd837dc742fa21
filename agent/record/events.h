// What a run reports as it goes. Files, the terminal and everything else only listen.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "agent/record/decision.h"
#include "agent/record/run_result.h"
#include "agent/record/target_marks.h"
#include "config/options.h"
#include "vision/models/model.h"

namespace browser_agent {

// Events refer to the run's own data, and so last only as long as the call. Step 0 is before the first model call.

struct RunStarted {
    const RunResult& run;
    const Options& options;
    bool is_resumed = false;
    std::string_view further_task;

    // The steps that are allowed count from here.
    [[nodiscard]] int last_step() const { return static_cast<int>(run.step_count()) + options.max_steps; }
};

struct Observed {
    int step;
    const std::string& url;
    std::string text;
    std::chrono::duration<double, std::milli> took;
};

// The text of a prompt, as in Prompt.
struct PromptText {
    std::string system;  // In an event, empty if the last call for this purpose had the same.
    std::string background;
    std::string current;
    bool has_picture = false;
};

struct ModelCalled {
    int step;
    std::string_view purpose;  // "step" or "extract"
    const Completion& completion;
    Duration took;
    const PromptText& shown;
    std::string_view failure;  // Why there was no answer. The completion then holds only what was billed.
};

struct Decided {
    int step;
    const Decision& decision;
    const StepRecord& record;
};

struct Acting {
    int step;
    const std::string& words;
    const Action& action;  // Not redacted, unlike the words.
    const std::vector<Mark>& target;
};

struct Acted {
    int step;
    const std::string& words;
    const Outcome& outcome;
    Duration took;
};

// The last actions of a step did not run.
struct ActionsLeftOut {
    int step;
    std::size_t count;
    const std::string& reason;
};

// A field kept only a part of a text, or was typed into after that.
struct FieldChanged {
    int step;
    const SpoiltValue& value;
};

struct Warned {
    int step;
    const std::string& text;
};

// By the person.
struct TakenOver {
    int step;
};

struct HandedBack {
    int step;
    const std::string& note;
    Duration took;
};

struct RunEnded {
    const RunResult& run;
};

using RunEvent = std::variant<RunStarted, Observed, ModelCalled, Decided, Acting, Acted, ActionsLeftOut, FieldChanged,
                              Warned, TakenOver, HandedBack, RunEnded>;
using RunListener = std::function<void(const RunEvent&)>;

// One line of events.jsonl. `at` is the time since the run started.
[[nodiscard]] Json event_json(const RunEvent& event, Duration at);

}  // namespace browser_agent
