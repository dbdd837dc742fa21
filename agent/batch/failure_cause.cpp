#include "agent/batch/failure_cause.h"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <vector>

#include "base/error.h"
#include "base/json.h"
#include "base/net/url.h"
#include "credentials/redaction/placeholder.h"

namespace browser_agent {
namespace {

using Actions = std::vector<const Json*>;

Actions actions_of(const Json& result) {
    Actions actions;
    for (const Json& action : member(result, "initialActions")) actions.push_back(&action);
    for (const Json& step : member(result, "steps")) {
        for (const Json& action : member(step, "actions")) actions.push_back(&action);
    }
    return actions;
}

// Null if the job opened no start page.
const Json& opening_of(const Json& result) {
    static const Json none;
    const Json& actions = member(result, "initialActions");
    return actions.is_array() && !actions.empty() && text_at(actions[0], "action") == "navigate" ? actions[0] : none;
}

std::string origin_in_address(const std::string& address) {
    const auto url = Url::parse(address);
    return url ? url->origin() : "";
}

std::string without_query(const std::string& address) {
    return address.substr(0, address.find_first_of("?#"));
}

std::optional<Cause> cause_in_request(const Json& request) {
    const bool was_ours_to_refuse = text_at(request, "failure").starts_with("net::ERR_BLOCKED");
    if (text_at(request, "state") != "failed" || was_ours_to_refuse) return std::nullopt;
    const int status = integer_at(request, "status");
    if (status < 400 || status == 429 || status > 501) return Cause::SiteDown;
    if (status == 401) return Cause::Login;
    return status >= 500 ? std::optional(Cause::ServerError) : std::nullopt;
}

std::optional<Cause> cause_at_start(const Json& result) {
    const Json& opening = opening_of(result);
    const Json& requests = member(opening, "requests");
    const int status = requests.is_array() && !requests.empty() ? integer_at(requests[0], "status") : 0;
    if (status == 401 || status == 403) return Cause::Login;
    if (status == 429 || status >= 500) return Cause::SiteDown;
    if (status >= 400) return Cause::StartPage;
    const std::string code = text_at(member(opening, "error"), "code");
    if (code.empty()) return std::nullopt;
    return code == code_name(Code::NavigationFailed) || code == code_name(Code::Timeout) ? Cause::SiteDown
                                                                                         : Cause::StartPage;
}

// Only the last action that asked the site anything counts: the job got past the earlier ones.
std::optional<Cause> cause_in_last_requests(const Actions& actions, const std::string& site) {
    for (const Json* action : std::views::reverse(actions)) {
        bool has_asked = false;
        for (const Json& request : member(*action, "requests")) {
            if (text_at(request, "method") == "GET" && origin_in_address(text_at(request, "url")) != site) continue;
            if (const auto cause = cause_in_request(request)) return cause;
            has_asked = true;
        }
        if (has_asked) break;
    }
    return std::nullopt;
}

// The last thing typed was a secret, and at most the click that sent it followed.
bool ends_at_secret(const Actions& actions) {
    int clicks = 0;
    for (const Json* action : std::views::reverse(actions)) {
        const std::string name = text_at(*action, "action");
        if (!flag_at(*action, "ok")) continue;
        if (name == "type") return !find_placeholders(text_at(*action, "text")).empty();
        if (name == "navigate" || (name == "click" && ++clicks > 1)) break;
    }
    return false;
}

// A site sends a visitor whose login has expired to another page, and names the one asked for in its query.
bool was_sent_away(const Json& result) {
    const std::string start = without_query(text_at(opening_of(result), "url"));
    const std::string end = text_at(result, "finalUrl");
    const auto query = end.find('?');
    if (start.empty() || query == std::string::npos || without_query(end) == start) return false;
    const auto path = start.find('/', start.find("//") + 2);
    if (path == std::string::npos || path + 1 == start.size()) return false;
    return percent_decoded(end.substr(query)).find(start.substr(path)) != std::string::npos;
}

// The model said done, and the run failed all the same, for a value that was cut or a write without an answer.
bool was_overruled(const Actions& actions) {
    return !actions.empty() && text_at(*actions.back(), "action") == "done";
}

}  // namespace

Cause cause_of(const Json& result) {
    const std::string reason = text_at(result, "stopReason");
    const std::string code = text_at(result, "errorCode");
    if (flag_at(result, "heldBack")) return Cause::HeldBack;
    if (code == code_name(Code::BrowserUnavailable)) return Cause::Browser;
    if (code == code_name(Code::ModelUnavailable)) return Cause::Model;
    if (reason == "budget") return Cause::Budget;

    const Actions actions = actions_of(result);
    if (const auto cause = cause_at_start(result)) return *cause;
    if (const auto cause = cause_in_last_requests(actions, start_site_of(result))) return *cause;
    if (ends_at_secret(actions) || was_sent_away(result)) return Cause::Login;
    if (reason == "fail" && was_overruled(actions)) return Cause::Overruled;
    if (reason == "fail") return text_at(result, "model") == "none" ? Cause::Mismatch : Cause::GaveUp;
    if (reason == "loop" || reason == "max_steps" || reason == "max_failures") return Cause::Stuck;
    return reason == "timeout" ? Cause::Timeout : Cause::Other;
}

std::string_view words_for(Cause cause) {
    constexpr std::array words{"The site is down or overloaded",
                               "The login was refused or has expired",
                               "The browser was lost",
                               "The model was unavailable",
                               "The start page did not open",
                               "The site answered with a server error",
                               "The model found that the task cannot be done",
                               "The site may not have stored what was entered",
                               "The flow did not fit",
                               "The model got stuck or ran out of steps",
                               "The time ran out",
                               "The budget was spent",
                               "An earlier try was cut short",
                               "Another error ended the job"};
    return words.at(static_cast<std::size_t>(cause));
}

std::string start_site_of(const Json& result) {
    return origin_in_address(text_at(opening_of(result), "url"));
}

// Only a model that says `fail` has seen how its job ended. An offline replay also ends that way, wherever it was,
// and so does a run whose `done` did not count.
bool is_in_doubt(const Json& result) {
    const bool model_gave_up = text_at(result, "stopReason") == "fail" && text_at(result, "model") != "none" &&
                               !was_overruled(actions_of(result));
    return !flag_at(result, "success") && flag_at(result, "possiblyActed") && !model_gave_up;
}

}  // namespace browser_agent
