#include "agent/code_mode/sandbox_page.h"

#include <algorithm>
#include <utility>

#include "agent/code_mode/limits.h"
#include "base/error.h"
#include "base/text.h"

namespace browser_agent::embedded {
extern const std::string_view supervisor_js;
extern const std::string_view worker_js;
}  // namespace browser_agent::embedded

namespace browser_agent::code_mode {
namespace {

constexpr std::size_t longest_message = limits::mebibyte;

// The code starts on the second line, so that its columns stay as they were written.
std::string wrapped(const std::string& code) {
    return "runProgram(async function () {\n" + code + "\n});";
}

}  // namespace

SandboxPage::SandboxPage(std::shared_ptr<Browser> browser, const Options& options, const Progress& progress)
    : browser_(std::move(browser)),
      context_(*browser_, options, "/dev/null", nullptr, progress),
      tab_(context_.open_tab(progress)),
      supervisor_(tab_, tab_->main_frame(), {"supervisor", embedded::supervisor_js}, progress),
      host_(tab_, "tellHost", progress) {}

Json SandboxPage::syntax_error_in(const std::string& code, const Progress& progress) {
    const auto error = host_.syntax_error_in(wrapped(code), progress);
    if (!error) return nullptr;
    const int last_line = static_cast<int>(std::ranges::count(code, '\n')) + 1;
    if (error->line <= last_line)
        return {{"message", error->message}, {"source", {{"line", error->line}, {"column", error->column + 1}}}};
    const std::size_t last_column = characters(code.substr(code.rfind('\n') + 1)).size() + 1;
    return {{"message", "SyntaxError: The program ends too early, or its brackets do not match."},
            {"source", {{"line", last_line}, {"column", last_column}}}};
}

void SandboxPage::start(const std::string& code, const Json& setting) {
    const std::string tag = random_hex(8);
    host_.accept_only(tag + " ");
    supervisor_.start("start", {tag, embedded::worker_js, wrapped(code), longest_message, setting});
}

void SandboxPage::deliver(const Json& answer) {
    supervisor_.start("deliver", {to_text(answer)});
}

std::optional<Message> SandboxPage::receive(const Progress& progress) {
    if (!has_news(progress)) return std::nullopt;
    const auto message = host_.take_message();
    if (!message) {
        throw Error(Code::ResourceLimit, "The program ran out of memory. It has about {} MiB.",
                    limits::heap_bytes / limits::mebibyte);
    }
    const std::string& text = *message;
    const auto space = text.find(' ');
    auto body = parse_json(std::string_view(text).substr(space + 1));
    if (!body) throw Error(Code::ResourceLimit, "A value may nest {} levels deep at most.", max_json_depth - 2);
    return Message{text.substr(0, space), std::move(*body)};
}

void SandboxPage::stop() {
    supervisor_.start("stop");
}

bool SandboxPage::is_fit() {
    const auto is_within_cap = [](const MemoryCap& cap) { return cap.growth() < limits::heap_bytes / 4; };
    return browser_->is_alive() && tab_->can_answer() && std::ranges::all_of(caps_, is_within_cap);
}

}  // namespace browser_agent::code_mode
