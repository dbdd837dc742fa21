#include "agent/server/tools.h"

#include <algorithm>
#include <cctype>

#include "agent/server/tool_call.h"
#include "base/text.h"
#include "vision/observation/fence.h"
#include "vision/observation/observation_text.h"

namespace browser_agent {

std::string ToolSpec::description() const {
    std::string text = fmt::format("{}.", trim(fmt::format("{} {}", summary, form.description)));
    text.front() = static_cast<char>(std::toupper(text.front()));
    return text;
}

const std::vector<ToolSpec>& tool_table() {
    static const auto table = [] {
        std::vector<ToolSpec> all;
        for (const auto part : {connection_tools, reading_tools, file_tools, developer_tools, action_tools,
                                ownership_tools, script_tools, task_tools}) {
            for (ToolSpec& tool : part()) {
                // One that stands in for an action comes before it.
                if (std::ranges::any_of(all, [&](const ToolSpec& other) { return other.form.name == tool.form.name; }))
                    continue;
                if (tool.scope == Scope::Connection || tool.scope == Scope::AnyConnection)
                    tool.form.fields.push_back({connection_field, FieldType::Text});
                all.push_back(std::move(tool));
            }
        }
        return all;
    }();
    return table;
}

const ToolSpec* find_tool(std::string_view name) {
    const auto found = std::ranges::find(tool_table(), name, [](const ToolSpec& tool) { return tool.form.name; });
    return found == tool_table().end() ? nullptr : &*found;
}

ToolAnswer answer_with_page(ToolCall& call, const std::optional<Outcome>& outcome) {
    BrowserSession& browser = call.browser();
    ToolAnswer answer;
    std::vector<std::string> news;
    if (outcome) {
        answer.data["ok"] = !outcome->error;
        answer.error = outcome->error;
        if (std::string output = output_text(*outcome); !output.empty()) news.push_back(std::move(output));
        if (!outcome->user_answer.empty()) news.push_back("The user said: " + outcome->user_answer);
        if (answer.error && answer.error->ends_run()) return answer;
    }

    try {
        browser.dispatcher().admit_reading(call.progress);
        browser.driver().observe(call.progress);
    } catch (const Error& error) {
        // The action is done all the same, and the caller must not take it for one that can be repeated.
        if (!answer.error) answer.error = error.with(outcome && outcome->sent_input ? Committed::Yes : Committed::No);
        if (outcome) answer.data["ok"] = false;
        return answer;
    }
    const Observation& observation = browser.driver().observer().shown();
    for (std::string& notice : browser.driver().take_notices()) news.push_back(std::move(notice));
    if (outcome && outcome->sent_input && !outcome->error && observation.is_unchanged) {
        const auto& [notice, remark] = browser.driver().stillness();
        for (const std::string& sentence : {notice, remark}) {
            if (!sentence.empty()) news.push_back(sentence);
        }
    }
    for (const std::string& path : browser.take_downloads()) {
        answer.data["downloads"].push_back(path);
        news.push_back("Saved " + in_quotes(path));
    }

    // Some clients show their model only the data, so that holds the observation too.
    const std::string page = observation_text(observation, {observation.viewport, browser.resources().options.use_dom});
    const std::string output = join(news, "\n");
    answer.data.update({{"output", output}, {"url", observation.url}, {"snapshot", page}});
    answer.text = output.empty() ? page : fmt::format("{}\n{}", fenced("results", escaped(output)), page);
    return answer;
}

}  // namespace browser_agent
