#include "agent/flow/limits.h"

#include <algorithm>

#include "agent/actions/handlers/dropdown.h"
#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/navigation.h"
#include "agent/flow/flow_step.h"
#include "agent/flow/pattern.h"
#include "agent/flow/programs.h"
#include "agent/flow/start_page.h"
#include "agent/task/web_address.h"
#include "base/net/url.h"
#include "base/text.h"
#include "credentials/redaction/placeholder.h"

namespace browser_agent {
namespace {

using NameSet = std::set<std::string>;

NameSet in_start_page(const Templater& templater, const RunInputs& inputs) {
    const auto in_template = variables_in(inputs.start_url + '\n' + address_in(inputs.task.text));
    const Variables in_own_start = variables_in_own_start(inputs);
    NameSet names;
    for (const auto& [name, value] : templater.variables()) {
        const bool is_address = contains(value, ".") && has_letter(value) && contains(inputs.task.start_url, value);
        if (is_address || std::ranges::count(in_template, name) > 0 || in_own_start.contains(name)) names.insert(name);
    }
    return names;
}

NameSet unshown(const std::vector<FlowStep>& steps, const Templater& templater, const NameSet& in_start) {
    const bool only_looks = std::ranges::none_of(steps, &FlowStep::acts);
    NameSet names;
    for (const auto& [name, value] : templater.variables()) {
        if (!in_start.contains(name)) names.insert(name);
    }
    for (const FlowStep& step : steps) {
        if (!step.acts() && !only_looks) continue;
        for (const std::string& name : variables_in(step)) names.erase(name);
    }
    return names;
}

// Their values must not get into the file, and decide nothing else.
NameSet in_private_fields(const Recording& recording, const std::vector<FlowStep>& steps) {
    NameSet names;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        for (const auto& [key, snapshot] : recording.actions[at].snapshots) {
            if (!snapshot || !snapshot->identity.is_private) continue;
            for (const std::string& name : variables_in(text_at(steps[at].action, "text"))) names.insert(name);
        }
    }
    return names;
}

// As a sum or a date is. A secret's placeholder is the operator's.
bool is_worked_out(const FlowStep& step, const Templater& templater) {
    if (step.is<NavigateAction>()) {
        const std::string path = fixed_part_of(without_origin(text_at(step.action, "url")), " ");
        const auto is_number = [&](const std::string& part) { return has_digit(part) && !templater.is_own(part); };
        return std::ranges::any_of(split(path.substr(0, path.find('?')), "/ "), is_number);
    }
    if (!step.is<TypeAction>()) return false;
    const auto is_the_models = [&](const std::string& word) {
        return (has_letter(word) || has_digit(word)) && find_placeholders(word).empty() && !templater.is_own(word);
    };
    return std::ranges::any_of(split(fixed_part_of(text_at(step.action, "text"), " "), " \t\n"), is_the_models);
}

// The words by which an element was chosen from others like it, but for the values. Empty if it was no such choice.
std::string choice_among_many(const ElementSnapshot& snapshot, const Locator& locator, const Templater& templater) {
    const Candidate& own = snapshot.own();
    if (std::ranges::count(own.section, "<nav>") > 0 || locator.role.starts_with("menuitem")) return "";
    const auto has_values = [&](const std::string& text) {
        return std::ranges::all_of(variables_in(locator), [&](const std::string& name) {
            return has_words(text, templater.variables().at(name));
        });
    };
    const auto is_rival = [&](const Candidate& other) { return &other != &own && has_values(join(other.row, " ")); };
    if (!locator.row.empty() && std::ranges::any_of(snapshot.candidates.named, is_rival)) {
        // In a table, its column comes first.
        const std::string last = fixed_part_of(locator.row.back());
        return std::string(trim(last.substr(contains(last, " > ") ? last.find(" > ") + 3 : 0)));
    }
    if (!variables_in(locator).empty()) {
        const bool has_rival = !variables_in_pattern(locator.name).empty() &&
                               std::ranges::any_of(snapshot.candidates.other_names, has_values);
        return has_rival && own.is_in_list ? std::string(trim(fixed_part_of(locator.name))) : "";
    }
    const bool is_command = locator.role == "button" && !has_digit(own.name);
    return own.is_in_list && !is_command ? own.name : "";
}

// The label of the option that a step chooses, unless a variable spells it.
std::string fixed_option(const FlowStep& step) {
    if (uses_variable(step)) return "";
    if (step.is<SelectDropdownAction>()) return text_at(step.action, "text");
    const auto target = step.places.find("target");
    const bool is_option =
        target != step.places.end() && (target->second.role == "radio" || target->second.role == "option");
    return is_option ? fixed_part_of(target->second.name) : "";
}

// A label often goes on with a price or a remark.
bool is_named(const std::string& label, const Templater& templater) {
    const std::vector<std::string> words = split(label, " ");
    return words.empty() || templater.is_own(words.front());
}

// Whether the model compared or worked out something, which it would have to do again for other values.
bool takes_judgement(const Recording& recording, const std::vector<FlowStep>& steps, const Templater& templater,
                     bool starts_with_value, std::ptrdiff_t spare_variables) {
    std::ptrdiff_t unnamed_options = 0;
    std::optional<std::size_t> first_value;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        const FlowStep& step = steps[at];
        if (!step.acts()) continue;
        const bool has_variable = uses_variable(step);
        const RecordedAction& recorded = recording.actions[at];
        if (!recorded.was_replayed && is_worked_out(step, templater)) return true;
        const auto before_values = starts_with_value ? std::optional<std::size_t>(0)
                                   : first_value     ? std::optional(*first_value + 1)
                                                     : std::nullopt;
        if (!recorded.was_replayed && step.spec().has_parts &&
            holds_judgement(recorded, step, recording.seen, templater, before_values))
            return true;
        const std::string option = recorded.was_replayed ? "" : fixed_option(step);
        if (!is_named(option, templater)) ++unnamed_options;
        for (const auto& [key, locator] : step.places) {
            if (recorded.was_replayed || step.is<TypeAction>()) continue;
            const std::string words = choice_among_many(recorded.snapshots.at(key).value(), locator, templater);
            const bool came_with_value =
                starts_with_value || has_variable || (first_value && !recording.seen.has_words(words, *first_value));
            // An option that a value such as "large" stands for is counted above.
            if ((has_letter(words) || has_digit(words)) && came_with_value && option.empty() &&
                !templater.is_own(words))
                return true;
        }
        if (has_variable && !first_value) first_value = at;
    }
    return unnamed_options > std::max<std::ptrdiff_t>(0, spare_variables);
}

}  // namespace

Limits limits_of(const Recording& recording, const std::vector<FlowStep>& steps, const Templater& templater,
                 const RunInputs& inputs) {
    Limits limits{.doubtful = templater.doubtful()};
    const NameSet in_start = in_start_page(templater, inputs);
    limits.starts_with_value = !in_start.empty();
    limits.unshown = unshown(steps, templater, in_start);
    const auto is_named_box = [&](const std::string& label) { return templater.is_own(label); };
    const auto is_tick = [](const FlowStep& step) { return step.expect.checked && fixed_option(step).empty(); };
    const auto is_filled = [&](const std::string& name) { return !trim(templater.variables().at(name)).empty(); };
    const auto named_boxes = std::ranges::count_if(recording.seen.tick_boxes(), is_named_box);
    // A value that no step shows can account for one box or one option.
    const auto unshown_values = std::ranges::count_if(limits.unshown, is_filled);
    const bool rests_on_all =
        takes_judgement(recording, steps, templater, limits.starts_with_value,
                        unshown_values - std::max(named_boxes, std::ranges::count_if(steps, is_tick)));
    // "Tick Adult for adults": a box that the task names, and that no variable of its own decides, may follow a number.
    const bool rests_on_numbers = named_boxes > std::ssize(limits.unshown);
    const NameSet passwords = in_private_fields(recording, steps);
    for (const auto& [name, value] : templater.variables()) {
        if ((rests_on_all || (rests_on_numbers && !has_letter(value))) && !passwords.contains(name))
            limits.doubtful.insert(name);
        if (passwords.contains(name) && is_filled(name)) limits.passwords.insert(value);
    }
    return limits;
}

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

}  // namespace browser_agent
