#include "agent/flow/flow_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "agent/actions/handlers/dropdown.h"
#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/search.h"
#include "agent/actions/handlers/view.h"
#include "agent/flow/failed_attempts.h"
#include "agent/flow/flow_step.h"
#include "agent/flow/limits.h"
#include "agent/flow/passwords.h"
#include "agent/flow/pattern.h"
#include "agent/flow/programs.h"
#include "agent/flow/start_page.h"
#include "agent/task/web_address.h"
#include "base/text.h"
#include "credentials/redaction/placeholder.h"

namespace browser_agent {
namespace {

// In bytes. A shorter number is on most pages by chance.
constexpr std::size_t shortest_code = 3;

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
    FlowBuilder(const Recording& recording, const RunInputs& inputs)
        : recording_(recording.actions),
          seen_(recording.seen),
          inputs_(inputs),
          home_(written_origin(inputs.task.start_url)),
          templater_(variables_of(inputs), own_words_of(inputs)) {
        // What was entered comes first, since it decides how names are read.
        for (std::size_t at = 0; at < recording_.size(); ++at) steps_.push_back(with_templates(at));
        for (std::size_t at = 0; at < recording_.size(); ++at) {
            add_places(recording_[at], steps_[at]);
            add_expectation(recording_[at], steps_[at]);
        }
        if (inputs.has_login) leave_out_sign_in(recording_, inputs.task.start_url, steps_);
        leave_out_failed_attempts(recording_, steps_);
        hand_over_second_sending(recording_, steps_);
        const auto last = std::ranges::find_if(steps_, [](const FlowStep& step) { return step.is(hand_over_action); });
        if (last != steps_.end()) steps_.erase(last + 1, steps_.end());
    }

    // Any default may stand for a value that no step shows. Otherwise only those matter that the task names.
    void add_defaults(bool has_unshown_values) {
        std::set<std::string> touched;
        for (std::size_t at = 0; at < steps_.size(); ++at) {
            const RecordedAction& recorded = recording_[at];
            FlowStep& step = steps_[at];
            for (const auto& [key, place] : step.places)
                touched.insert(control_key(place.role, fixed_part_of(place.name)));
            for (const Locator& place : step.fallbacks)
                touched.insert(control_key(place.role, fixed_part_of(place.name)));
            if (recorded.was_replayed || !step.acts() || step.is(hand_over_action) || !may_send_form(steps_, at))
                continue;
            for (const auto& [key, state] : recorded.untouched) {
                const bool matters = has_unshown_values || templater_.is_own(key.substr(key.find(' ') + 1));
                if (matters && !touched.contains(key) && state != "filled") step.leaves[key] = state;
            }
        }
    }

    [[nodiscard]] Branch branch() const {
        Branch branch;
        for (std::size_t at = 0; at < steps_.size(); ++at) {
            const FlowStep& step = steps_[at];
            if (step.action.is_null()) continue;
            for (const Trouble& trouble : recording_[at].evidence.troubles(home_)) {
                const std::string pattern = trouble.pattern(templater_);
                if (counts_at(trouble, steps_, at) && std::ranges::count(branch.despite, pattern) == 0)
                    branch.despite.push_back(pattern);
            }
            auto& kept = branch.steps;
            if (is_entered_already(step, kept)) continue;
            // The wait is for the answer, and the page that is waited on may be gone before it is looked at.
            if (!kept.empty() && step.is<WaitAction>()) kept.back().expect.answer.clear();
            if (!kept.empty() && step.is<WaitAction>() && !step.expect.url.empty()) kept.back().expect.url.clear();
            kept.push_back(step);
        }
        return branch;
    }

    [[nodiscard]] const std::vector<FlowStep>& steps() const { return steps_; }
    [[nodiscard]] const Templater& templater() const { return templater_; }

    // Of the steps that are new.
    [[nodiscard]] StartTie start_tie() const {
        StartTie tie = StartTie::None;
        for (std::size_t at = 0; at < steps_.size(); ++at) {
            if (recording_[at].was_replayed || steps_[at].only_looks()) continue;
            tie = std::max(tie, tie_to_start(steps_[at], inputs_.task.start_url, inputs_.has_own_start, templater_));
        }
        return tie;
    }

private:
    // A model that takes over often fills the whole form again.
    static bool is_entered_already(const FlowStep& step, const std::vector<FlowStep>& earlier) {
        const auto only_fills = [](const FlowStep& each) {
            return !each.places.empty() &&
                   (each.is<SelectDropdownAction>() ||
                    (each.is<TypeAction>() && flag_at(each.action, "clear", true) && !submits_text(each)));
        };
        const auto last = std::find_if(earlier.rbegin(), earlier.rend(), [&](const FlowStep& each) {
            return !only_fills(each) || each.places == step.places;
        });
        return only_fills(step) && last != earlier.rend() && last->places == step.places && last->action == step.action;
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
            if (step.spec().has_parts) note_literals(step, at);
            if (!step.asks.empty()) step.asks = templater_.pattern(step.asks, Numbers::Any);
            if (!step.tab_url.empty()) step.tab_url = templater_.place_pattern(place_of(step.tab_url, home_), false);
        }
        if (step.only_looks()) return step;
        for (const std::string& name : variables_in_fields(step.action)) first_entered_.try_emplace(name, at);
        return step;
    }

    void write_templates(const std::string& key, Json& value, const std::string& field, FlowStep& step,
                         std::size_t at) {
        if (key == "code" || key == "keys" || (key == "args" && value.is_number())) {
            templater_.note_fixed(plain_text(value));
        } else if (key == "args" && value.is_structured()) {
            for (auto&& item : value.items()) write_templates(key, item.value(), item.key(), step, at);
        } else if (key == "path" && value.is_array()) {
            for (Json& item : value) write_templates(key, item, field, step, at);
        } else if (value.is_string() && takes_variables(key)) {
            const std::string text = value.get<std::string>();
            if (step.only_looks()) {
                value = templater_.pattern(text, Numbers::Kept);
                return;
            }
            value = key == "url" ? address_template(text) : templater_.text_template(text, field);
            if (!step.is<SelectDropdownAction>()) note_copies(value.get<std::string>(), step, at);
        }
    }

    // Code takes no variables, so a value or a part of one in it ties the flow to that value.
    void note_literals(FlowStep& step, std::size_t at) {
        for (const std::string& literal : literals_in(text_at(step.action, "code"))) {
            const std::string fixed = template_of({{literal}});
            templater_.note_fixed(join(split(literal, "-_+"), " "));
            templater_.note_choice(fixed);
            if (literal.size() >= shortest_code && !seen_.is_command(literal)) note_copies(fixed, step, at);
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
                step = step.only_looks() ? FlowStep()
                                         : hand_over(fmt::format("Nothing tells the target of {} from others like it.",
                                                                 text_at(step.action, "action")));
                return;
            }
            step.places[key] = *locator;
            if (!step.only_looks()) note_choice(step, *locator);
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
        step.expect.writes = recorded.evidence.write_patterns(home_, templater_);
        // What a field says as it is typed into is about the value.
        const bool is_answered =
            !step.expect.writes.empty() && (!step.is<TypeAction>() || flag_at(step.action, "submit"));
        step.expect.answer = is_answered ? templater_.loose_pattern(recorded.evidence.answer()) : "";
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
std::string start_page_for(const Branch& branch, const RunInputs& inputs) {
    const bool leaves_origin = std::ranges::any_of(
        branch.steps, [](const FlowStep& step) { return !written_origin(text_at(step.action, "url")).empty(); });
    return inputs.has_own_start && leaves_origin ? inputs.task.start_url : without_origin(inputs.task.start_url);
}

}  // namespace

Lesson lesson_of(const Recording& recording, const RunInputs& inputs, const Branch* replayed) {
    FlowBuilder builder(recording, inputs);
    const Limits limits = limits_of(recording, builder.steps(), builder.templater(), inputs);
    builder.add_defaults(!limits.unshown.empty());
    const StartTie tie = builder.start_tie();
    Branch branch = builder.branch();
    Lesson lesson{.recorded = {.task = inputs.task.text, .start_url = inputs.start_url}};
    Variables proven;
    std::string row = inputs.has_own_start ? inputs.task.start_url : "";
    const auto limit = [&](const std::string& name, const std::string& value, bool is_doubtful, bool may_matter) {
        // No file may hold a password, so a branch that rests on one is for no row.
        if (is_doubtful || may_matter) proven[name] = limits.passwords.contains(value) ? "(a password)" : value;
        const bool was_limited = replayed != nullptr && !replayed->only_for.empty() &&
                                 find_variable(replayed->only_for.front(), name) != nullptr;
        // Steps that are right for this row's value need not be so for the branch's other values.
        if (is_doubtful && !(was_limited && replayed->only_for.size() == 1)) lesson.rests_on_row = true;
    };
    for (const auto& [name, value] : builder.templater().variables()) {
        lesson.recorded.variables.push_back(name);
        limit(name, value, limits.doubtful.contains(name), limits.unshown.contains(name) || trim(value).empty());
        row += '\n' + value;
    }
    limit(start_page_name, start_page_for(branch, inputs), tie == StartTie::Evident, tie == StartTie::Possible);
    if (!proven.empty()) branch.only_for = {proven};
    lesson.recorded.branches = {std::move(branch)};
    lesson.starts_with_row = limits.starts_with_value || inputs.has_own_start;
    if (replayed != nullptr) lesson.replayed = *replayed;
    lesson.steps_replayed =
        static_cast<std::size_t>(std::ranges::count_if(recording.actions, &RecordedAction::was_replayed));
    lesson.row = row.empty() ? "" : fmt::format("{:x}", std::hash<std::string>()(row));
    return lesson;
}

}  // namespace browser_agent
