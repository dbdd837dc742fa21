#include <fmt/ranges.h>

#include "agent/actions/handlers/navigation.h"
#include "agent/server/tool_call.h"
#include "agent/server/tools.h"
#include "agent/start.h"
#include "base/text.h"
#include "vision/observation/fence.h"

namespace browser_agent {
namespace {

ToolAnswer first_page(ToolCall& call) {
    BrowserSession& browser = call.open_connection(text_at(call.fields, "backend"));
    const std::string url = text_at(call.fields, "url");
    std::vector<Action> actions = opening_actions(Task(), browser.resources().options);
    if (!url.empty()) {
        if (!browser.resources().options.start_url.empty()) actions.erase(actions.begin());
        actions.insert(actions.begin(), NavigateAction{url});
    }
    for (const Action& action : actions) {
        if (const Outcome outcome = browser.dispatcher().perform({action}, call.progress); outcome.error)
            throw Error(*outcome.error);
    }

    ToolAnswer answer = answer_with_page(call);
    const std::string_view backend = browser.backend().name();
    answer.data.update({{connection_field, browser.id()}, {"backend", backend}});
    answer.text = fmt::format("Opened connection {} ({}).\n{}", browser.id(), backend, answer.text);
    std::vector<std::string> secrets;
    for (const SecretSummary& secret : browser.resources().secrets.summaries())
        secrets.push_back(fmt::format("{} on {}", placeholder_for(secret.name), fmt::join(secret.domains, ", ")));
    if (secrets.empty()) return answer;
    answer.data["secrets"] = secrets;
    answer.text += fmt::format("\nSecrets that can be typed: {}", fmt::join(secrets, "; "));
    return answer;
}

// A caller that gets no id could not end the connection.
ToolAnswer connection_request(ToolCall& call) {
    try {
        return first_page(call);
    } catch (const Error&) {
        call.drop_connection();
        throw;
    }
}

ToolAnswer connection_finalize(ToolCall& call) {
    BrowserSession& browser = call.browser();
    const bool is_unseen = !browser.backend().capabilities().belongs_to_person && browser.backend().options().headless;
    const std::vector<int> kept = is_unseen ? std::vector<int>() : browser.marked_tabs();
    if (!kept.empty() && !browser.backend().capabilities().belongs_to_person) {
        browser.close_unmarked_tabs(call.progress);
        call.tool_server.hand_over(browser.id());
    }
    ToolAnswer answer{.text = "The connection is closed.",
                      .data = {{connection_field, browser.id()}, {"keptTabs", kept}}};
    if (!kept.empty()) answer.text += fmt::format(" Left open: tab {}.", fmt::join(kept, ", "));
    Driver& driver = browser.driver();
    if (const std::string failure = kept.empty() ? driver.login().close() : driver.login().save(); !failure.empty()) {
        answer.data["loginNotSaved"] = failure;
        answer.text += ' ' + failure;
    }
    std::string saved;
    for (const fs::path& path : driver.files().written()) {
        answer.data["files"].push_back(path.string());
        saved += "\nSaved " + in_quotes(path.string());
    }
    if (!saved.empty()) answer.text += '\n' + fenced("results", escaped(trim(saved)));
    const auto unfinished = driver.context().downloads().unfinished;
    if (!unfinished.empty()) {
        answer.data["unfinishedDownloads"] = unfinished;
        answer.text += '\n' + fenced("results", escaped(sentence_about(unfinished)));
    }
    call.drop_connection();
    return answer;
}

}  // namespace

std::vector<ToolSpec> connection_tools() {
    using enum FieldType;
    return {{{"connection_request", "", {{"url", Text}, {"backend", Text}}, Effect::ChangesBrowser},
             "Opens a browser connection and gives its connectionId. backend is headless, window, or the "
             "person's browser: attached or extension",
             connection_request,
             Scope::NewConnection},
            {{"connection_finalize", "", {}, Effect::ChangesBrowser},
             "Ends a connection and closes its tabs, except those marked for the person",
             connection_finalize}};
}

}  // namespace browser_agent
