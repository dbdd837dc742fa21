// For an agent that checks the application that it is writing.
#include "agent/code_mode/tokens.h"
#include "agent/server/tool_call.h"
#include "agent/server/tools.h"
#include "base/text.h"
#include "cdp/pdf.h"
#include "vision/capture/masks.h"
#include "vision/observation/fence.h"
#include "vision/private_values.h"

namespace browser_agent {
namespace {

std::shared_ptr<Page> readable_tab(ToolCall& call) {
    call.browser().dispatcher().admit_reading(call.progress);
    return call.browser().driver().context().current(call.progress);
}

std::string without_tokens(const std::string& text) {
    Json value = text;
    code_mode::mask_tokens(value);
    return value.get<std::string>();
}

ToolAnswer log_answer(const std::string& key, Json entries, const std::string& lines, std::size_t dropped) {
    ToolAnswer answer{.text = lines.empty() ? "There is nothing to list." : fenced("page", escaped(lines)),
                      .data = {{key, std::move(entries)}, {"dropped", dropped}}};
    if (dropped > 0) answer.text += fmt::format("\nFor lack of room, {} more were dropped.", dropped);
    return answer;
}

ToolAnswer console(ToolCall& call) {
    const auto tab = readable_tab(call);
    PageLog& log = call.browser().page_log();
    const auto excerpt =
        log.read_console(*tab, {flag_at(call.fields, "errors"), flag_at(call.fields, "all")}, call.progress);
    // Pages under development log their forms.
    const auto hidden = tab->can_answer() ? private_values(tab, call.progress) : std::vector<std::string>();
    Json messages = Json::array();
    std::string lines;
    for (const ConsoleEntry& entry : excerpt.entries) {
        std::string text = without_tokens(entry.text);
        for (const std::string& value : hidden) text = replace_all(text, value, "[private]");
        const std::string place = without_tokens(entry.place);
        messages.push_back({{"level", entry.level}, {"text", text}, {"place", place}, {"count", entry.count}});
        lines += fmt::format("{}{}: {}{}\n", entry.level, entry.count > 1 ? fmt::format(" x{}", entry.count) : "",
                             replace_all(text, "\n", "\n  "), place.empty() ? "" : " (" + place + ")");
    }
    ToolAnswer answer = log_answer("messages", std::move(messages), lines, excerpt.dropped);
    answer.data["seesUncaughtErrors"] = log.sees_uncaught_errors();
    if (!log.sees_uncaught_errors()) answer.text += "\nWith stealth, uncaught errors are not seen.";
    return answer;
}

ToolAnswer requests(ToolCall& call) {
    const auto excerpt = call.browser().page_log().read_requests(
        *readable_tab(call), {flag_at(call.fields, "errors"), flag_at(call.fields, "all")});
    Json list = Json::array();
    std::string lines;
    for (const RequestEntry& entry : excerpt.entries) {
        const std::string url = without_tokens(entry.url);
        Json& item = list.emplace_back(Json{{"method", entry.method}, {"url", url}, {"type", entry.type}});
        if (entry.status > 0) item["status"] = entry.status;
        if (!entry.failure.empty()) item["failure"] = entry.failure;
        if (entry.took) item["ms"] = entry.took->count();
        const std::string fate =
            fmt::format("{} {}", entry.status > 0 ? std::to_string(entry.status) : "", entry.failure);
        lines += fmt::format("{} {} {} ({}{})\n", entry.took ? trim(fate) : "pending", entry.method, url, entry.type,
                             entry.took ? fmt::format(", {} ms", entry.took->count()) : "");
    }
    return log_answer("requests", std::move(list), lines, excerpt.dropped);
}

ToolAnswer save_pdf(ToolCall& call) {
    const auto tab = readable_tab(call);
    BrowserSession& browser = call.browser();
    std::optional<std::vector<std::string>> hidden;
    if (needs_masks(tab, browser.resources().secrets.redactor(), call.progress, Reach::WholePage))
        hidden = private_values(tab, call.progress);
    const std::string path =
        save_as_pdf(browser.driver().context(), tab, text_at(call.fields, "fileName"), hidden, call.progress).string();
    // Each is listed once, and so not again after the next action.
    const std::vector<std::string> downloads = browser.take_downloads();
    std::string lines;
    for (const std::string& each : downloads) lines += fmt::format("Saved {}\n", in_quotes(each));
    return {.text = fenced("results", escaped(lines)), .data = {{"path", path}, {"downloads", downloads}}};
}

}  // namespace

std::vector<ToolSpec> developer_tools() {
    using enum FieldType;
    return {{{"console", "", {{"errors", Flag}, {"all", Flag}}, Effect::Looks},
             "Gives the tab's new console messages and uncaught errors; errors: only faults; all: older ones too",
             console},
            {{"requests", "", {{"errors", Flag}, {"all", Flag}}, Effect::Looks},
             "Gives the tab's new requests, with status and time; errors and all as for console",
             requests},
            {{"save_pdf", "", {{"fileName", Text}}, Effect::Looks}, "Saves the whole page as a PDF", save_pdf}};
}

}  // namespace browser_agent
