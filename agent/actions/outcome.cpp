#include "agent/actions/outcome.h"

#include "base/text.h"

namespace browser_agent {

void to_json(Json& json, const Outcome& outcome) {
    json = outcome.action.json();
    json["ok"] = !outcome.error;
    json["output"] = output_text(outcome);
    json.erase("error");
    if (!outcome.error) return;
    const Committed committed = outcome.error->committed();
    json["error"] = {
        {"code", code_name(outcome.error->code())},
        {"message", outcome.error->what()},
        {"committed", committed == Committed::Unknown ? Json("unknown") : Json(committed == Committed::Yes)}};
}

std::string arrival_text(const Arrival& arrival) {
    switch (arrival.kind) {
        case Arrival::Kind::OtherPage: return "Now on " + shorten(arrival.url, 200);
        case Arrival::Kind::OtherTab:
            return fmt::format("Now in tab {}, on {}", arrival.tab, shorten(arrival.url, 200));
        case Arrival::Kind::NoTab: return "No tab is left.";
        case Arrival::Kind::OpenDialog: return "A dialog opened.";
    }
    return "";
}

std::string output_text(const Outcome& outcome) {
    std::vector<std::string> sentences{outcome.summary.text()};
    sentences.insert(sentences.end(), outcome.notices.begin(), outcome.notices.end());
    if (outcome.arrival) sentences.push_back(arrival_text(*outcome.arrival));
    std::erase(sentences, "");
    return join(sentences, " ");
}

std::string outcome_text(const Outcome& outcome) {
    if (!outcome.error) return output_text(outcome);
    const Committed committed = outcome.error->committed();
    std::string_view reached;
    if (committed == Committed::Yes) reached = " (Some input did reach the page.)";
    if (committed == Committed::Unknown) reached = " (The input may have reached the page.)";
    return std::string(trim(fmt::format("FAILED {}: {}{} {}", code_name(outcome.error->code()), outcome.error->what(),
                                        reached, output_text(outcome))));
}

}  // namespace browser_agent
