#include "agent/script/sandbox_page.h"

#include <algorithm>
#include <utility>

#include "agent/script/limits.h"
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
      subscription_(context_.connection().listen([this](const BrowserEvent& event) { note(event); })) {
    // A worker that is attached to starts later, and is paused where it would run out of memory.
    tab_->send("Target.setAutoAttach", {{"autoAttach", false}, {"waitForDebuggerOnStart", false}, {"flatten", true}});
    tab_->send("Runtime.enable");
    tab_->call("Runtime.addBinding", {{"name", "tellHost"}}, progress);
}

void SandboxPage::note(const BrowserEvent& event) {
    if (event.method != "Runtime.bindingCalled" || event.session != tab_->identity().session) return;
    const std::string payload = text_at(event.params, "payload");
    if (payload.starts_with(run_tag_)) inbox_.push_back(payload.substr(run_tag_.size() + 1));
}

Json SandboxPage::syntax_error_in(const std::string& code, const Progress& progress) {
    const Json request{{"expression", wrapped(code)}, {"sourceURL", ""}, {"persistScript", false}};
    const Json details = member(tab_->call("Runtime.compileScript", request, progress), "exceptionDetails");
    if (details.is_null()) return nullptr;
    const std::string message = text_at(member(details, "exception"), "description", text_at(details, "text"));
    const int line = integer_at(details, "lineNumber");
    const int last_line = static_cast<int>(std::ranges::count(code, '\n')) + 1;
    if (line <= last_line)
        return {{"message", message},
                {"source", {{"line", line}, {"column", integer_at(details, "columnNumber") + 1}}}};
    const std::size_t last_column = characters(code.substr(code.rfind('\n') + 1)).size() + 1;
    return {{"message", "SyntaxError: The program ends too early, or its brackets do not match."},
            {"source", {{"line", last_line}, {"column", last_column}}}};
}

void SandboxPage::start(const std::string& code, const Json& setting) {
    const std::string tag = random_hex(8);
    context_.connection().locked([&] {
        run_tag_ = tag;
        inbox_.clear();
    });
    supervisor_.start("start", {tag, embedded::worker_js, wrapped(code), longest_message, setting});
}

void SandboxPage::deliver(const Json& answer) {
    supervisor_.start("deliver", {to_text(answer)});
}

bool SandboxPage::has_news(const Progress& progress) {
    return context_.connection().wait(progress, [&] { return !inbox_.empty() || !tab_->locked_state().can_answer(); });
}

std::optional<Message> SandboxPage::receive(const Progress& progress) {
    if (!has_news(progress)) return std::nullopt;
    const std::string text = context_.connection().locked([&] {
        if (inbox_.empty()) {
            throw Error(Code::ResourceLimit, "The program ran out of memory. It has about {} MiB.",
                        limits::heap_bytes / limits::mebibyte);
        }
        std::string first = std::move(inbox_.front());
        inbox_.pop_front();
        return first;
    });
    const auto space = text.find(' ');
    auto body = parse_json(std::string_view(text).substr(space + 1));
    if (!body) throw Error(Code::ResourceLimit, "A value may nest {} levels deep at most.", max_json_depth - 2);
    return Message{text.substr(0, space), std::move(*body)};
}

void SandboxPage::stop() {
    supervisor_.start("stop");
}

bool SandboxPage::is_fit() {
    const auto has_room = [](const MemoryCap& cap) { return cap.growth() < limits::heap_bytes; };
    return browser_->is_alive() && tab_->with_state([](const TabState& state) { return state.can_answer(); }) &&
           std::ranges::all_of(caps_, has_room);
}

}  // namespace browser_agent::code_mode
