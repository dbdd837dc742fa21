#include "agent/code_mode/script.h"

#include <optional>
#include <utility>

#include "agent/code_mode/limits.h"
#include "agent/code_mode/output.h"
#include "agent/code_mode/pending.h"
#include "agent/code_mode/sandbox.h"
#include "base/text.h"

namespace browser_agent::embedded {
extern const std::string_view code_mode_md;
}  // namespace browser_agent::embedded

namespace browser_agent::code_mode {
namespace {

constexpr Duration worker_start_limit = 30s;
// The worker times itself. This is for its messages to arrive, before it is taken for a runaway.
constexpr Duration message_timeout = 1s;
// An import() is the one promise that we do not settle: the browser refuses it a moment later.
constexpr Duration import_timeout = 5s;
constexpr std::size_t longest_error_message = 2000;

Code code_named(std::string_view name) {
    for (int number = 0; number <= static_cast<int>(Code::Interrupted); ++number) {
        if (code_name(static_cast<Code>(number)) == name) return static_cast<Code>(number);
    }
    return Code::ScriptError;
}

// One program, from its start to its end. The worker and the host take turns: nothing is done in the browser until the
// program is idle, so that neither its operations' order nor its limits depend on timing.
class Execution {
public:
    Execution(const Script& script, ProgramState program) : script_(script), program_(std::move(program)) {}

    [[nodiscard]] ScriptResult run(Sandbox& sandbox) && {
        try {
            run_in(sandbox);
        } catch (const Error& error) {
            const Error overtime(Code::Timeout,
                                 "The program ran out of time. It has {} minutes at most, with its waits.",
                                 limits::whole_run / 1min);
            const bool is_overtime = error.code() == Code::Timeout && program_.progress.expired();
            error_ = error_object(is_overtime ? overtime.with(error.committed()) : error,
                                  origin_.value_or(pending_.culprit()), program_.driver);
        }
        ScriptResult result = std::move(output_).finish(error_, program_.resources.secrets.redactor());
        result.trace = std::move(program_.trace);
        result.effects = std::move(program_.effects);
        return result;
    }

private:
    enum class Turn : std::uint8_t { Programs, Hosts, Over, Abandoned };

    void run_in(Sandbox& sandbox) {
        check_script();
        auto page = sandbox.take_page(program_.progress);
        if (const Json problem = page->syntax_error_in(script_.code, program_.progress); !problem.is_null()) {
            sandbox.give_back(std::move(page));
            fail(problem);
            return;
        }
        start_in(*page);
        Turn turn = follow_program(*page);
        for (; turn == Turn::Hosts; turn = follow_program(*page)) serve_program(*page);
        if (turn == Turn::Over) sandbox.give_back(std::move(page));
    }

    void check_script() const {
        if (script_.code.size() > limits::source_bytes)
            throw Error(Code::ResourceLimit, "A program may be {} KiB long.", limits::source_bytes / limits::kibibyte);
        if (script_.timeout < Script::shortest_timeout || script_.timeout > Script::longest_timeout) {
            throw Error(Code::InvalidAction, "timeoutMs takes {} to {}.", Script::shortest_timeout.count(),
                        Script::longest_timeout.count());
        }
    }

    void start_in(SandboxPage& page) const {
        const int current = program_.driver.context().current(program_.progress)->number();
        page.start(script_.code, {{"currentTab", current},
                                  {"args", script_.args},
                                  {"allowsEvaluate", program_.resources.options.allow_evaluate}});
        const auto first = page.receive(program_.progress.within(worker_start_limit));
        if (first && first->type == "started") return;
        program_.progress.check();
        throw Error(Code::BrowserUnavailable, "The sandbox did not start the program. {}",
                    first ? text_at(first->body, "message") : "It gave no answer.");
    }

    // Works until the program has an answer, or has woken by itself.
    void serve_program(SandboxPage& page) {
        if (pending_.empty() && !page.has_news(program_.progress.within(import_timeout)))
            throw Error(Code::ScriptError, "The program waits for a promise that nothing is left to settle.");
        origin_.reset();
        while (!page.has_news(program_.progress.within(0ms))) {
            if (const auto answer = pending_.next_answer()) {
                page.deliver(*answer);
                ++answers_given_;
                return;
            }
        }
    }

    // Takes the program's messages until it is idle or has ended.
    Turn follow_program(SandboxPage& page) {
        const auto left = std::chrono::ceil<Duration>(script_.timeout - spent_);
        const Progress timeout = program_.progress.within(left + message_timeout);
        Turn turn = Turn::Programs;
        while (turn == Turn::Programs) {
            origin_ = Json();
            const auto message = timeout.expired() ? std::nullopt : page.receive(timeout);
            if (message) turn = take(*message);
            if (message && spent_ <= script_.timeout) continue;
            throw Error(Code::Timeout, "The program ran JavaScript for more than {} ms.", script_.timeout.count());
        }
        return turn;
    }

    Turn take(const Message& message) {
        const std::string& type = message.type;
        const Json& body = message.body;
        if (type == "idle") {
            spent_ += std::chrono::duration<double, std::milli>(number_at(body, "ms"));
            return integer_at(body, "answersTaken") == answers_given_ ? Turn::Hosts : Turn::Programs;
        }
        if (type == "operation" || type == "result" || type == "exit") {
            origin_.reset();
            if (type == "operation") {
                pending_.add_operation(body);
                return Turn::Programs;
            }
            pending_.require_no_operation();
            origin_ = Json();
            output_.set_value(member(body, "value"));
            return type == "result" ? Turn::Over : Turn::Abandoned;  // exit() can be caught.
        }
        if (type == "failure") {
            fail(body);
            return Turn::Over;
        }
        origin_ = Json{{"source", member(body, "source")}};
        take_remark(type, body);
        return Turn::Programs;
    }

    void take_remark(const std::string& type, const Json& body) {
        if (type == "timer") pending_.add_timer(body);
        if (type == "withdraw") pending_.remove_timer(integer_at(body, "id"));
        if (type == "text") output_.add_text(text_at(body, "text"));
        if (type == "log") output_.add_log(text_at(body, "text"));
        if (type == "checkpoint") output_.set_checkpoint(text_at(body, "name"), member(body, "value"));
        if (type == "image") {
            const int id = integer_at(body, "imageId", -1);
            if (id < 0 || id >= std::ssize(program_.screenshots))
                throw Error(Code::ScriptError, "image takes a screenshot of the same program.");
            output_.add_image(program_.screenshots[id]);
        }
        if (type == "oversize") {
            throw Error(Code::OutputTooLarge, "That value is too large. A program may give {} KiB in all.",
                        limits::output_bytes / limits::kibibyte);
        }
        if (type == "flood")
            throw Error(Code::OutputTooLarge, "The program gave too many logs, texts or checkpoints in a row.");
        if (type == "exhausted") throw Error(Code::ResourceLimit, "{}", message_of(body));
    }

    // With an operation's error that was not caught, or with the program's own.
    void fail(const Json& thrown) {
        error_ = pending_.error_of(integer_at(thrown, "operationIndex", -1));
        if (!error_.is_null()) return;
        error_ = error_object(Error(Code::ScriptError, "{}", message_of(thrown)),
                              {{"source", member(thrown, "source")}}, program_.driver);
    }

    [[nodiscard]] std::string message_of(const Json& thrown) const {
        return shorten(program_.resources.secrets.redactor().redact(text_at(thrown, "message")), longest_error_message);
    }

    const Script& script_;
    ProgramState program_;
    Output output_;
    Pending pending_{program_, output_};
    std::chrono::duration<double, std::milli> spent_{};
    int answers_given_ = 0;
    std::optional<Json> origin_;  // Of what is thrown now. Nothing while that would be an operation.
    Json error_;
};

}  // namespace
}  // namespace browser_agent::code_mode

namespace browser_agent {

ScriptResult run_script(const Script& script, code_mode::Sandbox& sandbox, const Dispatcher& dispatcher,
                        ScriptHost& host, const Progress& progress) {
    const Progress limit = progress.within(code_mode::limits::whole_run);
    Dispatcher inner = dispatcher;
    inner.is_in_program = true;
    return code_mode::Execution(script, {script, inner, inner.driver, inner.resources, host, limit}).run(sandbox);
}

Error ScriptResult::error() const {
    const Json& error = output.at("error");
    // For the program as a whole, so that nobody takes it for one that can be run again.
    Committed committed = effects.sent_input ? Committed::Yes : Committed::No;
    if (member(error, "committed") == "unknown") committed = Committed::Unknown;
    return Error(code_mode::code_named(text_at(error, "code")), "{}", text_at(error, "message")).with(committed);
}

std::string_view script_documentation() {
    return embedded::code_mode_md;
}

}  // namespace browser_agent
