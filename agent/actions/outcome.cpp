#include "agent/actions/outcome.h"

#include "base/text.h"

namespace browser_agent {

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
