#include "agent/flow/flow_file.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include "agent/actions/handlers/dropdown.h"
#include "agent/actions/handlers/navigation.h"
#include "agent/actions/handlers/outside.h"
#include "agent/actions/handlers/pointer.h"
#include "agent/flow/flow_step.h"
#include "agent/flow/passwords.h"
#include "agent/flow/start_page.h"
#include "base/error.h"
#include "base/os/files.h"
#include "base/text.h"
#include "base/text/case_folding.h"
#include "credentials/redaction/placeholder.h"

namespace browser_agent {
namespace {

constexpr std::size_t largest_flow_bytes = std::size_t{4} << 20;
constexpr std::size_t most_flow_steps = 2000;
constexpr double largest_measure = 1e7;

using Names = std::vector<std::string>;

// One object of the file, with its types checked as they are read. Null is absence.
class Members {
public:
    Members(const Json& object, std::string_view what, const Names& known) : object_(object) {
        if (!object.is_object() && !object.is_null()) throw Error(Code::BadInput, "{} must be an object.", what);
        for (const auto& [key, value] : object.items()) {
            if (std::ranges::count(known, key) > 0) continue;
            throw Error(Code::BadInput, "{} has no field {}. Did you mean {}?", what, in_quotes(shorten(key, 60)),
                        in_quotes(nearest(shorten(key, 60), known)));
        }
    }

    [[nodiscard]] bool has(std::string_view key) const { return !member(object_, key).is_null(); }

    [[nodiscard]] std::string text(std::string_view key) const {
        require(key, member(object_, key).is_string(), "text in quotes");
        return text_at(object_, key);
    }

    [[nodiscard]] bool flag(std::string_view key) const {
        require(key, member(object_, key).is_boolean(), "true or false");
        return flag_at(object_, key);
    }

    [[nodiscard]] int number(std::string_view key) const {
        const double value = number_at(object_, key);
        require(key, member(object_, key).is_number() && std::abs(value) < largest_measure, "a number");
        return static_cast<int>(value);
    }

    [[nodiscard]] Names texts(std::string_view key) const {
        const Json& value = member(object_, key);
        if (value.is_string()) return {value.get<std::string>()};
        require(key, value.is_array() && std::ranges::all_of(value, &Json::is_string), "a text or a list of texts");
        return has(key) ? value.get<Names>() : Names();
    }

private:
    void require(std::string_view key, bool is_right, std::string_view form) const {
        if (has(key) && !is_right) throw Error(Code::BadInput, "\"{}\" must be {}.", key, form);
    }

    const Json& object_;
};

Locator read_locator(const Json& json, const std::string& key) {
    const Members members(json, in_quotes(key), {"role", "name", "row", "section", "attribute", "frame", "spot"});
    Locator locator{ascii_lower(trim(members.text("role"))),
                    members.text("name"),
                    members.texts("row"),
                    members.texts("section"),
                    members.text("attribute"),
                    members.text("frame")};
    if (locator.role.empty()) throw Error(Code::BadInput, R"("{}" needs a "role", such as "button".)", key);
    if (members.has("spot")) {
        const Members spot(json["spot"], "\"spot\"", {"x", "y", "width", "height"});
        locator.spot = Spot{spot.number("x"), spot.number("y"), {spot.number("width"), spot.number("height")}};
    }
    return locator;
}

Expectation read_expectation(const Json& json) {
    const Members members(json, "\"expect\"", {"url", "text", "checked", "download", "httpError", "writes", "answer"});
    return {members.text("url"),
            members.text("text"),
            members.has("checked") ? std::optional(members.flag("checked")) : std::nullopt,
            members.flag("download"),
            members.number("httpError"),
            members.texts("writes"),
            members.text("answer")};
}

// An index or a point would mean something else on each visit, so a step has "target" in their place.
Names field_names_of(const std::string& name) {
    if (name == hand_over_action) return {"why"};
    const ActionSpec& spec = spec_named(name);
    if (!spec.is_listed()) throw Error(Code::BadInput, "There is no action {}.", in_quotes(shorten(name, 60)));
    if (spec.ends_task || spec.in_flows == FlowRole::NeedsPerson)
        throw Error(Code::BadInput, "{} is for a model to choose. Remove the step.", name);
    Names fields{"read", "leaves", "expect"};
    for (const Field& field : spec.fields) {
        const bool is_place =
            field.name == "description" || (spec.targeting != Targeting::Optional && field.name.size() == 1);
        const bool aims = field.name == "index" || field.type == FieldType::Places;
        if (!is_place) fields.emplace_back(aims ? "target" : field.name);
        if (aims) fields.emplace_back("fallbacks");
        if (field.type == FieldType::Places) fields.emplace_back("path");
        if (field.name == "tab") fields.emplace_back("tabUrl");
    }
    if (name == DialogAction::name) fields.emplace_back("asks");
    if (name == SelectDropdownAction::name) fields.emplace_back("exact");
    return fields;
}

FlowStep read_step(const Json& json) {
    const std::string name = text_at(json, "action");
    if (name.empty()) throw Error(Code::BadInput, R"(It must be an object with an "action".)");
    Names known = field_names_of(name);
    known.emplace_back("action");
    const Members members(json, name, known);
    FlowStep step{.action = {{"action", name}},
                  .asks = members.text("asks"),
                  .tab_url = members.text("tabUrl"),
                  .read = members.texts("read"),
                  .exact = members.flag("exact"),
                  .expect = read_expectation(member(json, "expect"))};
    const Names own{"asks", "tabUrl", "read", "exact", "expect"};
    for (const auto& [key, value] : json.items()) {
        if (value.is_null() || std::ranges::count(own, key) > 0) continue;
        if (key == "leaves") {
            if (!value.is_object() || !std::ranges::all_of(value, &Json::is_string))
                throw Error(Code::BadInput,
                            R"("leaves" must be an object of texts, such as {{"checkbox Private": "off"}}.)");
            value.get_to(step.leaves);
        } else if (key == "fallbacks") {
            if (!value.is_array() || !members.has("target"))
                throw Error(Code::BadInput, R"("fallbacks" must be a list of elements, beside a "target".)");
            for (const Json& locator : value) step.fallbacks.push_back(read_locator(locator, key));
        } else if (key == "target" || key == "from" || key == "to") {
            step.places[key] = read_locator(value, key);
        } else {
            step.action[key] = value;
        }
    }
    return step;
}

std::vector<FlowStep> read_steps(const Json& json) {
    if (!json.is_array()) throw Error(Code::BadInput, R"("steps" must be a list.)");
    if (json.size() > most_flow_steps) throw Error(Code::BadInput, "A flow has at most {} steps.", most_flow_steps);
    std::vector<FlowStep> steps;
    for (const Json& step : json)
        steps.push_back(with_error_prefix(fmt::format("Step {}:", steps.size() + 1), [&] { return read_step(step); }));
    return steps;
}

// One object, or a list of them.
std::vector<Variables> read_limits(const Json& json, Names limitable) {
    limitable.emplace_back(start_page_name);
    std::vector<Variables> limits;
    for (const Json& entry : json.is_array() ? json : Json::array({json})) {
        const Members members(entry, "\"onlyFor\"", limitable);
        Variables proven;
        for (const std::string& name : limitable) {
            if (members.has(name)) proven[name] = members.text(name);
        }
        if (!proven.empty()) limits.push_back(std::move(proven));
    }
    return limits;
}

Branch read_branch(const Json& json, const Members& members, const Names& variables) {
    Branch branch{read_steps(member(json, "steps")), read_limits(member(json, "onlyFor"), variables),
                  members.texts("despite")};
    if (!members.has("mend")) return branch;
    branch.mend = with_error_prefix("\"mend\":", [&] {
        const Members mend(json["mend"], "It", {"steps", "despite", "row"});
        return Mend{read_steps(member(json["mend"], "steps")), mend.texts("despite"), mend.text("row")};
    });
    return branch;
}

Flow read_flow(const Json& json) {
    if (!member(json, "steps").is_array() || !member(json, "version").is_number()) {
        throw Error(Code::BadInput, R"(This is no flow: it lacks a "version" number or a list of "steps". )"
                                    "Record one with `browser-agent run --save-flow FILE`.");
    }
    if (json["version"] != 1 && json["version"] != flow_format_version) {
        throw Error(Code::BadInput,
                    "The flow has version {}, and this program reads up to {}. Update it, or record anew.",
                    to_text(json["version"]), flow_format_version);
    }
    const Names of_branch{"onlyFor", "despite", "steps", "mend"};
    Names known{"version", "task", "startUrl", "variables", "branches"};
    known.insert(known.end(), of_branch.begin(), of_branch.end());
    const Members members(json, "A flow", known);
    Flow flow{members.text("task"), members.text("startUrl"), members.texts("variables")};
    if (trim(flow.task).empty()) throw Error(Code::BadInput, R"(A flow needs a "task".)");
    if (!members.has("variables")) flow.variables = variables_in(flow.task + '\n' + flow.start_url);
    flow.branches.push_back(read_branch(json, members, flow.variables));
    // Version 1 did not record which of these are usual on the site.
    if (json["version"] == 1)
        flow.branches[0].despite = {"alert: {**}", "failed: GET {**}", "invalid: {**}", "offered: {**}"};
    if (members.has("branches") && !json["branches"].is_array())
        throw Error(Code::BadInput, R"("branches" must be a list.)");
    for (const Json& branch : member(json, "branches")) {
        flow.branches.push_back(with_error_prefix(fmt::format("Branch {}:", flow.branches.size() + 1), [&] {
            return read_branch(branch, Members(branch, "It", of_branch), flow.variables);
        }));
    }
    return flow;
}

void check_step(const FlowStep& step, const Flow& flow, const Resources& resources) {
    const std::string name = text_at(step.action, "action");
    if (name == hand_over_action) return;
    const Targeting targeting = step.spec().targeting;
    const bool needs_target = step.is<DragAction>()
                                  ? step.action.contains("path")
                                  : targeting == Targeting::Pointer || targeting == Targeting::Element;
    if (needs_target && !step.places.contains("target")) throw Error(Code::BadInput, R"({} needs a "target".)", name);
    if (targeting == Targeting::Pointer && step.action.contains("path") && !step.places.at("target").spot)
        throw Error(Code::BadInput, R"(A path starts at the target's "spot", and it has none.)");
    if (step.is<DragAction>() && !needs_target && !(step.places.contains("from") && step.places.contains("to")))
        throw Error(Code::BadInput, R"(drag needs "from" and "to".)");
    // With no secrets at all, the placeholder itself would be typed, and count as a wrong password.
    if (const std::string text = text_at(step.action, "text"); stands_for_password(text) && resources.secrets.empty()) {
        throw Error(Code::BadInput, "It types the secret {}, which is not given. Add --secret {}=env:VARIABLE.", text,
                    find_placeholders(text).front().name);
    }
    Json written = step.action;
    written["index"] = 1;
    const Action action = Action::read(written, resources);
    action.require_valid(resources);
    if (const auto* call = action.as<ToolAction>();
        call != nullptr && std::ranges::count(resources.options.tools, call->tool, &ToolOption::name) == 0)
        throw Error(Code::BadInput, "The options have no tool {}.", in_quotes(call->tool));
    for (const std::string& variable : variables_in(step)) {
        const auto is_it = [&](const std::string& known) {
            return fold_case(trim(known)) == fold_case(trim(variable));
        };
        if (std::ranges::none_of(flow.variables, is_it))
            throw Error(Code::BadInput, R"({{{}}} is not among the flow's "variables".)", variable);
    }
}

}  // namespace

Flow parse_flow(std::string_view text, std::string_view source) {
    if (text.size() > largest_flow_bytes)
        throw Error(Code::BadInput, "{} is no flow: one has at most {} MiB.", source, largest_flow_bytes >> 20);
    const Json json = parse_written_json(text, source);
    return with_error_prefix(fmt::format("{}:", source), [&] { return read_flow(json); });
}

Flow load_flow(const std::filesystem::path& path) {
    return parse_flow(read_text_file(path), path.string());
}

void check_flow(const Flow& flow, const Resources& resources) {
    for (const Branch& branch : flow.branches) {
        const auto number = &branch - flow.branches.data() + 1;
        const std::string whose = number == 1 ? "the flow" : fmt::format("the flow's branch {}", number);
        for (std::size_t at = 0; at < branch.steps.size(); ++at)
            with_error_prefix(fmt::format("Step {} of {}:", at + 1, whose),
                              [&] { check_step(branch.steps[at], flow, resources); });
    }
}

}  // namespace browser_agent
