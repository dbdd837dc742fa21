// A recorded run, as a value. flow_file.h reads and writes it; docs/flows.md describes each field.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agent/actions/action.h"
#include "agent/task/variables.h"
#include "base/json.h"
#include "base/progress.h"
#include "base/size.h"

namespace browser_agent {

// A point on an element, in pixels from its top left corner. It holds only while the element has the same size.
struct Spot {
    int x = 0;
    int y = 0;
    Size size;

    friend bool operator==(const Spot&, const Spot&) = default;
};

// How to find an element again. But for the role, its texts are patterns (pattern.h).
struct Locator {
    std::string role;
    std::string name;
    std::vector<std::string> row;      // Texts that stand in its row or card.
    std::vector<std::string> section;  // Headings and labels that it stands under.
    std::string attribute;             // Such as "name=q", where words do not tell it from others.
    std::string frame;                 // Empty for the page itself.
    std::optional<Spot> spot;

    friend bool operator==(const Locator&, const Locator&) = default;
};

// What should follow a step. Texts are patterns, and empty ones are not checked.
struct Expectation {
    std::string url;
    std::string text;
    std::optional<bool> checked;
    bool download = false;
    int http_error = 0;               // Any other status from 400 up is a mismatch.
    std::vector<std::string> writes;  // Requests that a server must take, such as "POST /orders 3xx".
    std::string answer;               // A line or a message that must follow those.

    friend bool operator==(const Expectation&, const Expectation&) = default;
};

// The action of a last step from which only a model can go on. Its "why" says so in words.
inline constexpr std::string_view hand_over_action = "hand_over";

struct FlowStep {
    Json action;                                // Its fields but those that name an element. Texts are templates.
    std::map<std::string, Locator> places;      // By "target", "from" and "to".
    std::vector<Locator> fallbacks;             // For the target, where that is missing.
    std::string asks;                           // The message of the dialog that it answers.
    std::string tab_url;                        // The address of the tab that it switches to or closes.
    std::vector<std::string> read;              // Words that it copies, which must have been shown again.
    bool exact = false;                         // The option that it chooses has its text as the whole label.
    std::map<std::string, std::string> leaves;  // ControlStates (defaults.h) that must hold before it sends a form.
    Expectation expect;
    std::string password;  // What it types, if that is fixed text for a private field. It is never saved.

    [[nodiscard]] bool is(std::string_view name) const { return text_at(action, "action") == name; }
    template <typename Typed>
    [[nodiscard]] bool is() const {
        return is(Typed::name);
    }
    // A blank one for a step that hands over, or was left out.
    [[nodiscard]] const ActionSpec& spec() const { return spec_named(text_at(action, "action")); }
    [[nodiscard]] FlowRole role() const { return spec().in_flows; }
    [[nodiscard]] bool only_looks() const { return role() == FlowRole::Looks || role() == FlowRole::Reveals; }
    [[nodiscard]] bool acts() const { return !action.is_null() && !only_looks(); }

    friend bool operator==(const FlowStep&, const FlowStep&) = default;
};

// Steps that one run needed in place of its branch's. They take effect if the next run needs them too.
struct Mend {
    std::vector<FlowStep> steps;
    std::vector<std::string> despite;
    std::string row;  // As in Lesson.

    friend bool operator==(const Mend&, const Mend&) = default;
};

struct Branch {
    std::vector<FlowStep> steps;
    // Values that the steps may rest on in a way that they do not show. A run must have all those of one entry.
    std::vector<Variables> only_for;
    std::vector<std::string> despite;  // Patterns of the troubles (evidence.h) that the recorded run met too.
    std::optional<Mend> mend;

    friend bool operator==(const Branch&, const Branch&) = default;
};

struct Flow {
    std::string task;       // The template.
    std::string start_url;  // The operator's own, as a template. Never a job's.
    std::vector<std::string> variables;
    std::vector<Branch> branches;

    friend bool operator==(const Flow&, const Flow&) = default;
};

// What a run is to do with flows.
struct FlowUse {
    const Flow* replay = nullptr;  // Passed over if it was recorded for another template.
    bool offline = false;          // No model is called, so the run needs none.
    bool records = false;          // The run gives a lesson.
    Duration timeout = 10s;        // For each element, and for what should follow each step.
};

}  // namespace browser_agent
