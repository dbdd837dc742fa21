#include "cli/report/story.h"

#include <algorithm>
#include <climits>
#include <initializer_list>
#include <map>

#include "cli/report/past_run.h"
#include "vision/models/usage.h"

namespace browser_agent {
namespace {

using Keys = std::initializer_list<const char*>;

// Those members alone, as text and as numbers. What is missing becomes "" or 0.
Json picked(const Json& object, Keys texts, Keys numbers = {}) {
    Json fields = Json::object();
    for (const char* key : texts) fields[key] = text_at(object, key);
    for (const char* key : numbers) fields[key] = number_at(object, key);
    return fields;
}

Usage usage_in(const Json& event) {
    return member(event, "usage").get<Usage>();
}

Json call_of(const Json& event) {
    Json call = picked(event, {"purpose", "model", "reply", "error"}, {"durationMs"});
    const Json& prompt = member(event, "prompt");
    call.update(picked(prompt, {"system", "background", "current"}));
    call["hasPicture"] = flag_at(prompt, "picture");
    return call;
}

Json marks_in(const Json& event) {
    Json marks = Json::array();
    for (const Json& place : list_at(event, "target")) {
        Json mark = picked(place, {}, {"x", "y"});
        const Json& box = member(place, "box");
        mark["box"] = box.is_object() ? picked(box, {}, {"x", "y", "width", "height"}) : Json();
        marks.push_back(std::move(mark));
    }
    return marks;
}

Json outcome_of(const Json& event) {
    const Json& action = member(event, "action");
    const Json& error = member(action, "error");
    Json outcome = picked(error, {"code", "message"});
    const Json& committed = member(error, "committed");
    outcome.update({{"ok", flag_at(action, "ok")},
                    {"output", text_at(action, "output")},
                    {"committed", committed.is_boolean() ? committed : Json()},
                    {"durationMs", number_at(event, "durationMs")}});
    return outcome;
}

Json ending_of(const Json& event) {
    Json ending = picked(event, {"stopReason", "errorCode", "finalUrl"});
    const Json& result = member(event, "result");
    ending["result"] = result.is_string() || result.is_null() ? text_at(event, "result") : to_text(result, 2);
    ending["isData"] = result.is_structured();
    ending["unfinishedDownloads"] = Json::array();
    for (const Json& download : list_at(event, "unfinishedDownloads"))
        ending["unfinishedDownloads"].push_back(text_at(download, "name"));
    ending["loginNotSaved"] = member(event, "loginNotSaved").is_string();
    // By name only: a report is passed on, and the rest of a path tells of the machine.
    for (const char* list : {"downloads", "files"}) {
        ending[list] = Json::array();
        for (const Json& path : list_at(event, list)) {
            if (path.is_string()) ending[list].push_back(fs::path(path.get<std::string>()).filename());
        }
    }
    return ending;
}

struct Step {
    Json observation = picked(nullptr, {"url", "text"}, {"observeMs"});
    Json decision;
    Json calls = Json::array();
    Json actions = Json::array();
    Json preludes = Json::array();  // What happened between the step before and this one.
    Usage usage;

    void add(const std::string& type, const Json& event) {
        if (type == "observation") observation = picked(event, {"url", "text"}, {"observeMs"});
        if (type == "decision") {
            decision = picked(event, {"thinking", "evaluation", "memory", "goal", "problem"});
            decision["planned"] = list_at(event, "actions").size();
        }
        if (type == "model_call") {
            calls.push_back(call_of(event));
            usage += usage_in(event);
        }
        // An action that was refused has no start, one that is tried again has several, and a kill leaves no end.
        if (type != "action_start" && type != "action") return;
        if (actions.empty() || !actions.back()["outcome"].is_null())
            actions.push_back({{"number", actions.size() + 1}, {"target", Json::array()}, {"outcome", nullptr}});
        actions.back()["words"] = text_at(event, "words");
        if (type == "action_start") actions.back()["target"] = marks_in(event);
        if (type == "action") actions.back()["outcome"] = outcome_of(event);
    }
};

bool belongs_to_step(std::string_view type) {
    return type == "observation" || type == "model_call" || type == "decision" || type == "action_start" ||
           type == "action";
}

}  // namespace

Json story_of(const std::vector<Json>& events) {
    Json start;
    Json end;
    std::map<int, Step> steps;
    Usage usage;
    double model_ms = 0;
    double last_ms = 0;
    for (const Json& event : events) {
        const std::string type = text_at(event, "type");
        last_ms = std::max(last_ms, number_at(event, "atMs"));
        if (type == "run_start") start = event;
        if (type == "run_end") end = event;
        if (type == "run_resumed") {
            end = nullptr;
            if (start.is_object()) start["budget"] = member(event, "budget");
        }
        if (type == "run_resumed" || type == "handed_back") {
            steps[std::clamp(integer_at(event, "step"), 0, INT_MAX - 1) + 1].preludes.push_back(
                {{"isResume", type == "run_resumed"},
                 {"words", text_at(event, "furtherTask", text_at(event, "note"))}});
        }
        if (type == "model_call") {
            usage += usage_in(event);
            model_ms += number_at(event, "durationMs");
        }
        if (belongs_to_step(type)) steps[std::max(0, integer_at(event, "step"))].add(type, event);
    }

    Json story = picked(start, {"task", "name", "model", "startedAt"});
    story.update({{"viewport", picked(member(start, "viewport"), {}, {"width", "height"})},
                  {"budget", picked(member(start, "budget"), {}, {"maxSteps", "maxTokens", "maxCost"})},
                  {"ending", end.is_null() ? Json() : ending_of(end)},
                  {"usage", member(end, "usage").is_object() ? usage_in(end) : usage},
                  {"durationMs", number_at(end, "durationMs", last_ms)},
                  {"modelMs", number_at(end, "modelMs", model_ms)},
                  {"steps", Json::array()}});
    for (const auto& [number, step] : steps) {
        story["steps"].push_back({{"number", number},
                                  {"preludes", step.preludes},
                                  {"observation", step.observation},
                                  {"decision", step.decision},
                                  {"calls", step.calls},
                                  {"actions", step.actions},
                                  {"usage", step.usage}});
    }
    return story;
}

}  // namespace browser_agent
