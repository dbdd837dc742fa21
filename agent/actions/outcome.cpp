#include "agent/actions/outcome.h"

#include "agent/actions/table.h"
#include "base/text.h"

namespace browser_agent {

Json redacted_action(Json action, const Redactor& redactor) {
    for (const auto& [name, value] : action.items()) {
        if (name != "action" || find_action(text_at(action, name)) == nullptr) value = redactor.redact_json(value);
    }
    return action;
}

Outcome redacted(Outcome outcome, const Redactor& redactor) {
    outcome.action = redacted_action(std::move(outcome.action), redactor);
    const std::string followed = redactor.redact(outcome.output.substr(outcome.own_output.size()));
    outcome.own_output = redactor.redact(outcome.own_output);
    outcome.output = outcome.own_output + followed;
    if (auto& error = outcome.error)
        error = Error(error->code(), "{}", redactor.redact(error->what())).with(error->committed());
    if (outcome.verdict) outcome.verdict->result = redactor.redact_json(outcome.verdict->result);
    return outcome;
}

void to_json(Json& json, const Outcome& outcome) {
    json = outcome.action;
    json["ok"] = !outcome.error;
    json["output"] = outcome.output;
    json.erase("error");
    if (!outcome.error) return;
    const Committed committed = outcome.error->committed();
    json["error"] = {
        {"code", code_name(outcome.error->code())},
        {"message", outcome.error->what()},
        {"committed", committed == Committed::Unknown ? Json("unknown") : Json(committed == Committed::Yes)}};
}

std::string outcome_text(const Outcome& outcome) {
    if (!outcome.error) return outcome.output;
    const Committed committed = outcome.error->committed();
    std::string_view reached;
    if (committed == Committed::Yes) reached = " (Some input did reach the page.)";
    if (committed == Committed::Unknown) reached = " (The input may have reached the page.)";
    return std::string(trim(fmt::format("FAILED {}: {}{} {}", code_name(outcome.error->code()), outcome.error->what(),
                                        reached, outcome.output)));
}

}  // namespace browser_agent
