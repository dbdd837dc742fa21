// What a model and its server send.
#include <algorithm>
#include <string>

#include "agent/actions/action.h"
#include "agent/loop/reply.h"
#include "base/text.h"
#include "cdp/input/keys.h"
#include "tests/fuzz/targets.h"
#include "vision/models/billing.h"
#include "vision/models/fault_message.h"

namespace browser_agent::fuzz {
namespace {

void check_action(const Json& written) {
    require(member(written, "action").is_string(), "each action has a name");
    const Options options;
    const Resources resources{options};
    const Action action = Action::read(written, resources);
    const Json& fields = action.json();
    try {
        action.require_valid(resources);
    } catch (const Error& error) {
        require(!error.ends_run() && is_utf8(error.what()), "the model can be told what is wrong with an action");
        return;
    }
    const std::string text = to_text(fields);
    require(Action::read(parse_reply(text).actions.at(0), resources).json() == fields,
            "a checked action reads as itself");
    const auto read_cut_off = [&] { return parse_reply(text.substr(0, text.size() - 1)); };
    require(!unless_refused(Code::InvalidAction, read_cut_off), "an action that was cut off is refused");
}

void check_reply(std::string_view input) {
    const auto decision = unless_refused(Code::InvalidAction, [&] { return parse_reply(input); });
    if (!decision) return;
    require(!decision->actions.empty(), "a decision has an action");
    require(is_utf8(decision->thinking + decision->memory.value_or("")), "a decision is UTF-8");
    std::ranges::for_each(decision->actions, check_action);
}

void check_answer(const Answer& answer) {
    require(is_utf8(answer.text), "an answer is UTF-8");
    const Usage usage = bill(Prompt(), answer, std::nullopt);
    require(usage.cached_tokens >= 0 && usage.cached_tokens <= usage.input_tokens && usage.output_tokens >= 0 &&
                usage.cost_usd.value_or(0) >= 0,
            "an answer gives nothing back to the budget");
}

void check_fault(const Fault& fault) {
    const Endpoint endpoint{.api_key = "sk-12345"};
    const std::string quoted = quote_server(fault.reason, endpoint);
    require(!contains(quoted, endpoint.api_key), "the key is not shown");
    require(printable(quoted) == quoted && !contains(quoted, "\n"), "a server's words are one printable line");
    require(fault.retry_after.value_or(0ms) >= 0ms, "a wait is not negative");
}

// The first line is the header that asks for a wait, and the rest is the body.
void check_response(std::string_view input) {
    const std::string wait(take_line(input));
    const Json body = parse_json(input).value_or(Json());
    for (const Dialect* dialect : {&openai_dialect, &anthropic_dialect, &gemini_dialect, &ollama_dialect})
        check_answer(dialect->read(body));
    for (const int status : {200, 400, 429}) {
        const HttpResponse response{
            status, {{status == 429 ? "retry-after" : "retry-after-ms", wait}}, std::string(input)};
        const auto fault = find_fault(response, body);
        require(fault || status == 200, "an error status is a fault");
        if (fault) check_fault(*fault);
    }
}

void check_keys(std::string_view input) {
    const auto chords = unless_refused(Code::InvalidAction, [&] { return parse_chords(input); });
    if (!chords) return;
    require(!chords->empty(), "there is a chord");
    for (const Chord& chord : *chords) {
        require(!chord.empty(), "each chord has a key");
        for (const Key& key : chord) require(key_named(key.name).code == key.code, "a key is found by its own name");
    }
}

}  // namespace

std::vector<Target> model_targets() {
    return {{"reply", check_reply}, {"response", check_response}, {"keys", check_keys}};
}

}  // namespace browser_agent::fuzz
