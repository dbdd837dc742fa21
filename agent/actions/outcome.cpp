#include "agent/actions/outcome.h"

#include "base/text.h"
#include "vision/observation/under_way.h"

namespace browser_agent {
namespace {

// A page's load can take hundreds, which would swell every result.
constexpr std::size_t most_listed_requests = 20;

std::string_view name_of(PageRequest::State state) {
    switch (state) {
        case PageRequest::State::Open: return "open";
        case PageRequest::State::Answered: return "answered";
        case PageRequest::State::Failed: return "failed";
        case PageRequest::State::Cancelled: return "cancelled";
    }
    return "";
}

Json requests_json(const std::vector<PageRequest>& requests) {
    Json list = Json::array();
    for (const PageRequest& request : requests) {
        const bool is_plain_read = request.state == PageRequest::State::Answered && !request.may_write();
        if (is_plain_read && (request.kind == PageRequest::Kind::Code || list.size() >= most_listed_requests)) continue;
        Json& item = list.emplace_back(
            Json{{"method", request.method}, {"url", request.url}, {"state", name_of(request.state)}});
        if (request.status > 0) item["status"] = request.status;
        if (!request.failure.empty()) item["failure"] = request.failure;
    }
    return list;
}

}  // namespace

void to_json(Json& json, const Outcome& outcome) {
    json = outcome.action.json();
    json["ok"] = !outcome.error;
    json["output"] = output_text(outcome);
    for (const char* key : {"inProgram", "requests", "messages", "error"}) json.erase(key);
    if (outcome.is_in_program) json["inProgram"] = true;
    if (Json requests = requests_json(outcome.requests); !requests.empty()) json["requests"] = std::move(requests);
    for (const PageMessage& message : outcome.messages)
        json["messages"].push_back({{"role", message.is_alert ? "alert" : "status"}, {"text", message.text()}});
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

std::vector<std::string> request_sentences(const Outcome& outcome) {
    std::vector<std::string> sentences;
    if (!outcome.failures.empty()) sentences.push_back(failure_sentence(outcome.failures));
    if (!outcome.open.empty()) sentences.push_back(fmt::format("Not finished yet: {}.", request_list(outcome.open)));
    return sentences;
}

std::string output_text(const Outcome& outcome) {
    std::vector<std::string> sentences{outcome.summary.text()};
    sentences.insert(sentences.end(), outcome.notices.begin(), outcome.notices.end());
    std::ranges::move(request_sentences(outcome), std::back_inserter(sentences));
    if (outcome.arrival) sentences.push_back(arrival_text(*outcome.arrival));
    std::erase(sentences, "");
    return join(sentences, " ");
}

std::string outcome_text(const Outcome& outcome) {
    if (!outcome.error) return output_text(outcome);
    const Error& error = *outcome.error;
    return failure_text(code_name(error.code()), error.what(), error.committed(), output_text(outcome));
}

std::string failure_text(std::string_view code, std::string_view message, Committed committed,
                         std::string_view output) {
    std::string_view reached;
    if (committed == Committed::Yes) reached = " (Some input did reach the page.)";
    if (committed == Committed::Unknown) reached = " (The input may have reached the page.)";
    return std::string(trim(fmt::format("FAILED {}: {}{} {}", code, message, reached, output)));
}

}  // namespace browser_agent
