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
    int http_error = 0;  // Any other status from 400 up is a mismatch.

    friend bool operator==(const Expectation&, const Expectation&) = default;
};

// The action of a last step from which only a model can go on. Its "why" says so in words.
inline constexpr std::string_view hand_over_action = "hand_over";

struct FlowStep {
    Json action;                            // Its fields but those that name an element. Texts are templates.
    std::map<std::string, Locator> places;  // By "target", "from" and "to".
    std::string asks;                       // The message of the dialog that it answers.
    std::string tab_url;                    // The address of the tab that it switches to or closes.
    std::vector<std::string> read;          // Words that it copies, which must have been shown again.
    bool exact = false;                     // The option that it chooses has its text as the whole label.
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

    friend bool operator==(const FlowStep&, const FlowStep&) = default;
};

struct Flow {
    std::string task;       // The template.
    std::string start_url;  // The operator's own, as a template. Never a job's.
    std::vector<std::string> variables;
    Variables only_for;  // Values that the steps may rest on in a way that they do not show.
    std::vector<FlowStep> steps;

    friend bool operator==(const Flow&, const Flow&) = default;
};

// What a run is to do with flows.
struct FlowUse {
    const Flow* replay = nullptr;  // Passed over if it was recorded for another template.
    bool offline = false;          // No model is called, so the run needs none.
    bool records = false;
    Duration timeout = 10s;  // For each element, and for what should follow each step.
};

}  // namespace browser_agent
