#include "agent/loop/reply.h"

#include "agent/actions/action.h"
#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::string_view space = " \t\r\n";
constexpr std::string_view end_of_thinking = "</think>";
constexpr int deepest_wrapping = 5;

Error unusable(std::string_view why) {
    return {Code::InvalidAction, "{}", why};
}

std::string_view after_thinking(std::string_view reply) {
    if (!trim(reply).starts_with("<think>")) return reply;
    const auto end = reply.find(end_of_thinking);
    if (end == std::string_view::npos) throw unusable("The reply ended while thinking.");
    return reply.substr(end + end_of_thinking.size());
}

// Prose has braces and brackets too, but not before a key or an object.
bool starts_json(std::string_view text) {
    const auto next = text.find_first_not_of(space, 1);
    return next != std::string_view::npos && text[next] == (text[0] == '{' ? '"' : '{');
}

struct Scanned {
    std::string repaired;
    std::size_t length = 0;
};

// The JSON value at the start of `text`, without the slips that models make. Nothing if it never closes.
std::optional<Scanned> scan_value(std::string_view text) {
    std::string repaired;
    int depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (in_string && c == '\\' && at + 1 < text.size()) {
            const char escaped = text[++at];
            if (escaped != '\'') repaired += contains("\"\\/bfnrtu", {&escaped, 1}) ? "\\" : "\\\\";
            repaired += escaped;
            continue;
        }
        if (in_string && static_cast<unsigned char>(c) < ' ') {
            repaired += fmt::format("\\u{:04x}", static_cast<int>(c));
            continue;
        }
        if (c == '"') in_string = !in_string;
        if (!in_string && (c == '{' || c == '[')) ++depth;
        if (!in_string && (c == '}' || c == ']')) {
            --depth;
            if (const auto last = repaired.find_last_not_of(space); repaired[last] == ',') repaired.erase(last);
        }
        repaired += c;
        if (depth == 0) return Scanned{std::move(repaired), at + 1};
    }
    return std::nullopt;
}

void collect_actions(const Json& value, std::vector<Json>& actions, int wrappings = 0);

// {"action": "click", "params": {…}}, the same with "params": [{…}, {…}], and {"click": {…}} all mean
// {"action": "click", …}.
Json flattened(const std::string& name, const Json& fields) {
    Json action{{"action", name}};
    for (const auto& [key, value] : fields.items()) {
        if ((key != "params" && key != "parameters") || !value.is_structured()) {
            action[key] = value;
            continue;
        }
        for (const Json& some : value.is_array() ? value : Json::array({value})) {
            if (some.is_object()) action.update(some);
        }
    }
    action["action"] = name;
    return action;
}

void collect_from_object(const Json& object, std::vector<Json>& actions, int wrappings) {
    const Json& inner = object.contains("action") ? object["action"] : member(object, "actions");
    if (inner.is_string()) {
        const auto nested = parse_json(inner.get<std::string>());
        if (nested && nested->is_structured()) return collect_actions(*nested, actions, wrappings + 1);
        actions.push_back(flattened(inner.get<std::string>(), object));
    } else if (inner.is_structured()) {
        collect_actions(inner, actions, wrappings + 1);
    } else if (object.size() == 1 && object.front().is_object() && spec_named(object.begin().key()).is_listed()) {
        actions.push_back(flattened(object.begin().key(), object.front()));
    } else if (wrappings > 0) {
        actions.push_back(flattened("", object));  // It fails in its turn, and so stops those after it.
    }
}

void collect_actions(const Json& value, std::vector<Json>& actions, int wrappings) {
    if (wrappings > deepest_wrapping) return;
    if (value.is_object()) return collect_from_object(value, actions, wrappings);
    if (!value.is_array()) return;
    for (const Json& item : value) collect_actions(item, actions, wrappings + 1);
}

Decision decision_in(const Json& value) {
    Decision decision{.thinking = text_at(value, "thinking"),
                      .evaluation = text_at(value, "evaluation_previous_goal"),
                      .goal = text_at(value, "next_goal")};
    if (const Json& memory = member(value, "memory"); !memory.is_null())
        decision.memory = text_at(value, "memory", to_text(memory));
    collect_actions(value, decision.actions);
    if (std::ranges::all_of(decision.actions, [](const Json& action) { return text_at(action, "action").empty(); }))
        decision.actions.clear();
    return decision;
}

// The values that follow one another in a reply with no prose between them.
class Sequence {
public:
    void add(const Json& value, Decision decision) {
        const bool is_lone_action = decision.actions.size() == 1 && !member(value, "action").is_structured() &&
                                    !value.is_array() && !value.contains("actions");
        if (first_.actions.empty()) {
            first_ = std::move(decision);
            is_list_ = is_lone_action;
            return;
        }
        // An envelope or a list is a whole answer. Another after it is a copy, or a guess at a page not yet seen.
        is_list_ = is_list_ && is_lone_action;
        if (is_list_) later_.push_back(std::move(decision.actions.front()));
    }

    [[nodiscard]] bool empty() const { return first_.actions.empty(); }

    // Lone actions in a row are a list, of which copies are left out.
    [[nodiscard]] Decision decision() && {
        if (later_.empty()) return std::move(first_);
        auto& actions = first_.actions;
        std::ranges::move(later_, std::back_inserter(actions));
        std::ptrdiff_t period = 1;
        while (std::ssize(actions) % period != 0 ||
               !std::equal(actions.begin() + period, actions.end(), actions.begin()))
            ++period;
        actions.erase(actions.begin() + period, actions.end());
        return std::move(first_);
    }

private:
    Decision first_;
    std::vector<Json> later_;
    bool is_list_ = false;
};

}  // namespace

Decision parse_reply(std::string_view reply) {
    if (trim(reply).empty()) throw unusable("The reply was empty.");
    std::string_view rest = after_thinking(reply);
    Sequence chosen;
    std::string_view problem = "The reply held no JSON.";
    bool follows_chosen = false;
    while (!rest.empty()) {
        // Some servers drop the opening tag. Inside JSON, which is skipped whole, the closing one is only text.
        if (rest.starts_with(end_of_thinking)) chosen = {};
        if ((rest[0] != '{' && rest[0] != '[') || !starts_json(rest)) {
            follows_chosen = follows_chosen && contains(", \t\r\n", rest.substr(0, 1));
            rest.remove_prefix(1);
            continue;
        }
        const auto scanned = scan_value(rest);
        if (!scanned) throw unusable("The reply's JSON was not closed.");
        rest.remove_prefix(scanned->length);
        const auto value = parse_json(scanned->repaired);
        // What came before may have been a thought that this was meant to correct.
        if (!value) chosen = {};
        problem = value ? "The reply held no action." : "The reply's JSON was not valid.";
        Decision decision = value ? decision_in(*value) : Decision();
        if (decision.actions.empty()) continue;
        // After prose, a value is the answer, and the earlier ones were musings.
        if (!std::exchange(follows_chosen, true)) chosen = {};
        chosen.add(*value, std::move(decision));
    }
    if (chosen.empty()) throw unusable(problem);
    return std::move(chosen).decision();
}

}  // namespace browser_agent
