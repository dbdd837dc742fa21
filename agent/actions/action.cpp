#include "agent/actions/action.h"

#include "agent/actions/table.h"
#include "base/text.h"
#include "credentials/literal.h"

namespace browser_agent {
namespace {

Error no_such_action(const Json& written, const Resources& resources) {
    std::vector<std::string> names;
    for (const ActionSpec* offered : offered_actions(resources)) names.emplace_back(offered->name);
    return {Code::InvalidAction, "There is no action {}. The actions are {}.",
            in_quotes(shorten(resources.secrets.redactor().redact(text_at(written, "action")), 60)), join(names, ", ")};
}

}  // namespace

Action::Action(const ActionSpec& spec, std::any typed) : spec_(&spec), typed_(std::move(typed)) {
    json_["action"] = spec.name;
    for (const BoundField& field : spec.bind(typed_)) {
        if (Json value = field.get(); !value.is_null()) json_[field.name] = std::move(value);
    }
}

Action Action::read(const Json& written, const Resources& resources) {
    Action unreadable;
    unreadable.json_ = written;
    try {
        const ActionSpec& spec = spec_named(ascii_lower(trim(text_at(written, "action"))));
        if (!spec.is_listed()) throw no_such_action(written, resources);
        unreadable.spec_ = &spec;
        return read(spec, written);
    } catch (const Error& error) {
        unreadable.problem_ = error;
        return unreadable;
    }
}

Action Action::read_from_model(const Json& written, const Resources& resources) {
    Action action = read(written, resources);
    if (!action.problem_) action.problem_ = unknown_target(action.spec(), written);
    return action;
}

Action Action::read(const ActionSpec& spec, const Json& written) {
    const Json checked = read_fields(spec, written);
    std::any typed = spec.blank;
    for (const BoundField& field : spec.bind(typed)) {
        if (checked.contains(field.name)) field.set(checked.at(field.name));
    }
    return {spec, std::move(typed)};
}

std::vector<Place> Action::places() const {
    return typed_.has_value() ? spec_->places(typed_) : std::vector<Place>();
}

Action Action::redacted(const Redactor& redactor) const {
    Action copy = *this;
    for (const auto& [name, value] : copy.json_.items()) {
        if (name == "text" && value.is_string()) value = without_literal_marks(value.get<std::string>());
        if (name != "action" || spec_->name.empty()) value = redactor.redact_json(value);
    }
    return copy;
}

void Action::require_valid(const Resources& resources) const {
    spec().require_available(resources);
    if (problem_) throw Error(*problem_);
}

}  // namespace browser_agent
