#include "agent/flow/flow_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "agent/actions/handlers/dropdown.h"
#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/search.h"
#include "agent/actions/handlers/view.h"
#include "agent/flow/comparison.h"
#include "agent/flow/failed_attempts.h"
#include "agent/flow/passwords.h"
#include "agent/flow/pattern.h"
#include "agent/flow/start_page.h"
#include "agent/task/web_address.h"
#include "base/net/url.h"
#include "base/text.h"
#include "credentials/redaction/placeholder.h"

namespace browser_agent {
namespace {

// In bytes. A shorter number is on most pages by chance.
constexpr std::size_t shortest_code = 3;

std::vector<std::string> variables_in_fields(const Json& action) {
    std::vector<std::string> names;
    for (const auto& [field, value] : action.items()) {
        if (!takes_variables(field)) continue;
        for (const Json& leaf : value.flatten()) {
            if (leaf.is_string()) std::ranges::copy(variables_in(leaf.get<std::string>()), std::back_inserter(names));
        }
    }
    return names;
}

// A job from a queue comes with its start URL filled in, and with the values that went into it.
Variables variables_in_own_start(const RunInputs& inputs) {
    if (!inputs.has_own_start) return {};
    Variables variables = inputs.task.variables;
    const std::string address = without_origin(inputs.task.start_url);
    std::erase_if(variables, [&](const auto& variable) {
        return has_words(inputs.task.text, '{' + variable.first + '}') ||
               !has_words(address, percent_encoded(variable.second));
    });
    return variables;
}

// The variables that the templates have, by the names that they have there.
Variables variables_of(const RunInputs& inputs) {
    Variables variables = variables_in_own_start(inputs);
    for (const std::string& name : variables_in(inputs.task.text + '\n' + inputs.start_url)) {
        const std::string* value = find_variable(inputs.task.variables, name);
        if (value != nullptr && find_variable(variables, name) == nullptr) variables[name] = *value;
    }
    return variables;
}

std::string own_words_of(const RunInputs& inputs) {
    std::string words = inputs.instructions + " | ";
    for (const TemplatePiece& piece : template_pieces(inputs.task.text)) {
        const bool is_variable = piece.is_placeholder && find_variable(inputs.task.variables, piece.text) != nullptr;
        words += is_variable ? " | " : piece.text;
    }
    return words;
}

class FlowBuilder {
public:
    FlowBuilder(const std::vector<RecordedAction>& recording, const SeenText& seen, const RunInputs& inputs)
        : recording_(recording),
          seen_(seen),
          inputs_(inputs),
          home_(written_origin(inputs.task.start_url)),
          templater_(variables_of(inputs), own_words_of(inputs)) {
        // What was entered comes first, since it decides how names are read.
        for (std::size_t at = 0; at < recording.size(); ++at) steps_.push_back(with_templates(at));
        for (std::size_t at = 0; at < recording.size(); ++at) {
            add_places(recording[at], steps_[at]);
            add_expectation(recording[at], steps_[at]);
        }
        leave_out_failed_attempts(recording, steps_);
        hand_over_second_sending(recording, steps_);
    }

    [[nodiscard]] std::vector<FlowStep> steps() const {
        std::vector<FlowStep> kept;
        for (const FlowStep& step : steps_) {
            if (step.action.is_null()) continue;
            if (!kept.empty() && overwrites(step, kept.back())) kept.pop_back();
            // The page that is waited on may be gone before it is looked at.
            if (!kept.empty() && step.is<WaitAction>() && !step.expect.url.empty()) kept.back().expect.url.clear();
            kept.push_back(step);
            if (step.is(hand_over_action)) break;
        }
        return kept;
    }

    [[nodiscard]] const Templater& templater() const { return templater_; }

    // The variables that show neither in a step that does something nor in the start URL.
    [[nodiscard]] std::set<std::string> unused() const {
        std::set<std::string> names;
        // A run that only looks has no step that could be wrong for another value.
        if (std::ranges::all_of(steps_, [](const FlowStep& step) { return step.action.is_null() || only_looks(step); }))
            return names;
        const auto in_start = variables_in(inputs_.start_url + '\n' + address_in(inputs_.task.text));
        const Variables in_own_start = variables_in_own_start(inputs_);
        for (const auto& [name, value] : templater_.variables()) {
            const bool is_address =
                contains(value, ".") && has_letter(value) && contains(inputs_.task.start_url, value);
            if (!is_address && std::ranges::count(in_start, name) == 0 && !in_own_start.contains(name))
                names.insert(name);
        }
        for (const FlowStep& step : steps_) {
            if (only_looks(step)) continue;
            for (const std::string& name : variables_in(step)) names.erase(name);
        }
        return names;
    }

    // Of the steps that are new.
    [[nodiscard]] StartTie start_tie() const {
        StartTie tie = StartTie::None;
        for (std::size_t at = 0; at < steps_.size(); ++at) {
            if (recording_[at].was_replayed || only_looks(steps_[at])) continue;
            tie = std::max(tie, tie_to_start(steps_[at], inputs_.task.start_url, inputs_.has_own_start, templater_));
        }
        return tie;
    }

private:
    static bool overwrites(const FlowStep& later, const FlowStep& earlier) {
        return later.is<TypeAction>() && earlier.is<TypeAction>() && !later.places.empty() &&
               later.places == earlier.places && flag_at(later.action, "clear", true) &&
               earlier.action == later.action && !flag_at(earlier.action, "submit") &&
               !text_at(earlier.action, "text").ends_with('\n');
    }

    FlowStep with_templates(std::size_t at) {
        const RecordedAction& recorded = recording_[at];
        FlowStep step = recorded.step;
        if (!recorded.was_replayed) {
            const auto target = recorded.snapshots.find("target");
            const std::string field =
                target != recorded.snapshots.end() && target->second ? target->second->identity.name : "";
            for (auto&& item : step.action.items()) write_templates(item.key(), item.value(), field, step, at);
            if (target != recorded.snapshots.end() && target->second && target->second->identity.is_private)
                step.password = password_in(step);
            if (!step.asks.empty()) step.asks = templater_.pattern(step.asks, Numbers::Any);
            if (!step.tab_url.empty()) step.tab_url = templater_.place_pattern(place_of(step.tab_url, home_), false);
        }
        if (only_looks(step)) return step;
        for (const std::string& name : variables_in_fields(step.action)) first_entered_.try_emplace(name, at);
        return step;
    }

    void write_templates(const std::string& key, Json& value, const std::string& field, FlowStep& step,
                         std::size_t at) {
        if (key == "code" || key == "keys" || (key == "args" && value.is_number())) {
            templater_.note_fixed(value.is_string() ? value.get<std::string>() : to_text(value));
        } else if (key == "args" && value.is_structured()) {
            for (auto&& item : value.items()) write_templates(key, item.value(), item.key(), step, at);
        } else if (value.is_string() && takes_variables(key)) {
            const std::string text = value.get<std::string>();
            if (only_looks(step)) {
                value = templater_.pattern(text, Numbers::Kept);
                return;
            }
            value = key == "url" ? address_template(text) : templater_.text_template(text, field);
            if (!step.is<SelectDropdownAction>()) note_copies(value.get<std::string>(), step, at);
        }
    }

    std::string address_template(const std::string& written) {
        const std::string url = web_address(written);
        std::string whole = templater_.address_template(url);
        if (home_.empty() || written_origin(url) != home_ || !whole.starts_with(home_)) return whole;
        return (whole.substr(home_.size()).starts_with('/') ? "" : "/") + whole.substr(home_.size());
    }

    // What the model took from a page or a tool may be another thing next time.
    void note_copies(const std::string& text_template, FlowStep& step, std::size_t at) const {
        const auto is_copy = [&](std::string_view words) {
            return find_placeholders(words).empty() && !templater_.is_own(words) && seen_.has_words(words, at);
        };
        const auto pieces = template_pieces(text_template.substr(written_origin(text_template).size()));
        if (pieces.size() == 1 && !pieces[0].is_placeholder && pieces[0].text != "/" && is_copy(pieces[0].text)) {
            step.read.push_back(template_of(pieces));
            return;
        }
        for (const TemplatePiece& piece : pieces) {
            for (std::string word : split(piece.is_placeholder ? "" : piece.text, " \t\n/?&=#,;:!()\"{}")) {
                if (word.ends_with('.')) word.pop_back();
                if (word.size() >= shortest_code && has_digit(word) && is_copy(word)) step.read.push_back(word);
            }
        }
    }

    // A text that stood there before the value was entered does not come from it.
    [[nodiscard]] bool is_coincidence(const std::string& text, const std::string& pattern) const {
        return std::ranges::all_of(variables_in_pattern(pattern), [&](const std::string& name) {
            const auto entered = first_entered_.find(name);
            return entered != first_entered_.end() && seen_.has_line(text, entered->second);
        });
    }

    void add_places(const RecordedAction& recorded, FlowStep& step) {
        const Coincidence test = [this](auto& text, auto& pattern) { return is_coincidence(text, pattern); };
        for (const auto& [key, snapshot] : recorded.snapshots) {
            const auto locator = snapshot ? describe(*snapshot, templater_, test) : std::nullopt;
            if (!locator) {
                step = only_looks(step) ? FlowStep()
                                        : hand_over(fmt::format("Nothing tells the target of {} from others like it.",
                                                                text_at(step.action, "action")));
                return;
            }
            step.places[key] = *locator;
            if (!only_looks(step)) note_choice(step, *locator);
        }
    }

    void note_choice(const FlowStep& step, const Locator& locator) {
        // A field's label, such as "Street", says what goes into it and is no choice.
        if (!step.is<TypeAction>() && !step.is<SelectDropdownAction>()) templater_.note_choice(locator.name);
        if (!variables_in(locator).empty()) return;
        for (const std::string& text : locator.row) templater_.note_choice(text);
    }

    void add_expectation(const RecordedAction& recorded, FlowStep& step) const {
        if (!recorded.after || step.action.is_null() || step.is(hand_over_action)) return;
        const std::string place = place_of(recorded.after->url, home_);
        const bool has_moved = place != place_of(recorded.before.url, home_) && !step.is<ScrollAction>();
        const bool end_varies =
            std::ranges::any_of(step.places, [](const auto& each) { return !variables_in(each.second).empty(); });
        step.expect.url = has_moved ? templater_.place_pattern(place, end_varies) : "";
        step.expect.download = recorded.after->downloads > recorded.before.downloads;
        step.expect.http_error = recorded.after->http_error;
    }

    const std::vector<RecordedAction>& recording_;
    const SeenText& seen_;
    const RunInputs& inputs_;
    std::string home_;
    Templater templater_;
    std::vector<FlowStep> steps_;  // One for each action. Without an action if it is left out.
    std::map<std::string, std::size_t> first_entered_;
};

// Addresses on the start page's origin move with it, so that counts only for steps that go to another.
std::string start_page_for(const Flow& flow, const RunInputs& inputs) {
    const bool leaves_origin = std::ranges::any_of(
        flow.steps, [](const FlowStep& step) { return !written_origin(text_at(step.action, "url")).empty(); });
    return inputs.has_own_start && leaves_origin ? inputs.task.start_url : without_origin(inputs.task.start_url);
}

}  // namespace

Flow build_flow(const std::vector<RecordedAction>& recording, const SeenText& seen, const RunInputs& inputs,
                const Flow* earlier) {
    const FlowBuilder builder(recording, seen, inputs);
    const Variables& variables = builder.templater().variables();
    Flow flow{.task = inputs.task.text, .start_url = inputs.start_url, .steps = builder.steps()};
    const bool is_same_way = earlier != nullptr && reconcile(earlier->steps, flow.steps);
    const bool keeps_steps = !recording.empty() && recording.front().was_replayed;
    const std::set<std::string> unused = builder.unused();
    const std::set<std::string> doubtful = builder.templater().doubtful();
    const auto limit = [&](const std::string& name, const std::string& value, bool is_doubtful, bool may_matter) {
        const std::string* earlier_value = earlier != nullptr ? find_variable(earlier->only_for, name) : nullptr;
        // The same steps for another value lift no limit: "yes" and "Y" say nothing of "no". But a flow that had
        // none, as after an edit by hand, gets none.
        const bool is_free = is_same_way && earlier_value == nullptr;
        if (is_doubtful || (may_matter && !is_free) || (keeps_steps && earlier_value != nullptr))
            flow.only_for[name] = value;
    };
    for (const auto& [name, value] : variables) {
        flow.variables.push_back(name);
        limit(name, value, doubtful.contains(name), unused.contains(name));
    }
    const StartTie tie = builder.start_tie();
    limit(start_page_name, start_page_for(flow, inputs), tie == StartTie::Evident, tie == StartTie::Possible);
    return flow;
}

FlowStep hand_over(std::string_view why) {
    return {.action = {{"action", hand_over_action}, {"why", why}}};
}

std::vector<std::string> variables_in(const FlowStep& step) {
    std::vector<std::string> names = variables_in_fields(step.action);
    std::ranges::copy(variables_in_pattern(step.asks), std::back_inserter(names));
    for (const auto& [key, locator] : step.places) std::ranges::copy(variables_in(locator), std::back_inserter(names));
    return names;
}

bool takes_variables(std::string_view field) {
    return field == "text" || field == "url" || field == "path" || field == "query" || field == "args";
}

}  // namespace browser_agent
