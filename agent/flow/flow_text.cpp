// The writing half of flow_file.h.
#include <string>
#include <vector>

#include "agent/flow/flow_file.h"
#include "agent/flow/passwords.h"
#include "base/os/files.h"

namespace browser_agent {
namespace {

// The members that say something.
Json said(const Json& object) {
    Json kept = Json::object();
    for (const auto& [key, value] : object.items()) {
        if (!value.empty() && value != "" && value != false && value != 0) kept[key] = value;
    }
    return kept;
}

Json locator_json(const Locator& locator) {
    const auto list = [](const std::vector<std::string>& texts) {
        return texts.size() == 1 && !texts.front().empty() ? Json(texts.front()) : Json(texts);
    };
    Json json = said({{"role", locator.role},
                      {"name", locator.name},
                      {"row", list(locator.row)},
                      {"section", list(locator.section)},
                      {"attribute", locator.attribute},
                      {"frame", locator.frame}});
    if (const auto& spot = locator.spot)
        json["spot"] = {{"x", spot->x}, {"y", spot->y}, {"width", spot->size.width}, {"height", spot->size.height}};
    return json;
}

Json step_json(const FlowStep& step) {
    Json json{{"action", text_at(step.action, "action")}};
    for (const auto& [key, locator] : step.places) json[key] = locator_json(locator);
    for (const Locator& locator : step.fallbacks) json["fallbacks"].push_back(locator_json(locator));
    json.update(step.action);
    const Expectation& expect = step.expect;
    Json expected = said({{"url", expect.url},
                          {"text", expect.text},
                          {"download", expect.download},
                          {"httpError", expect.http_error},
                          {"writes", expect.writes},
                          {"answer", expect.answer}});
    if (expect.checked) expected["checked"] = *expect.checked;
    json.update(said({{"asks", step.asks},
                      {"tabUrl", step.tab_url},
                      {"exact", step.exact},
                      {"read", step.read},
                      {"leaves", step.leaves},
                      {"expect", expected}}));
    return json;
}

Json steps_json(const std::vector<FlowStep>& steps) {
    Json json = Json::array();
    for (const FlowStep& step : steps) json.push_back(step_json(step));
    return json;
}

Json branch_json(const Branch& branch) {
    const auto& limits = branch.only_for;
    Json json =
        said({{"onlyFor", limits.size() == 1 ? Json(limits.front()) : Json(limits)}, {"despite", branch.despite}});
    json["steps"] = steps_json(branch.steps);
    if (const auto& mend = branch.mend) {
        json["mend"] = said({{"row", mend->row}, {"despite", mend->despite}});
        json["mend"]["steps"] = steps_json(mend->steps);
    }
    return json;
}

}  // namespace

std::string flow_text(const Flow& flow) {
    Json json = said({{"version", flow_format_version}, {"task", flow.task}, {"startUrl", flow.start_url}});
    json["variables"] = flow.variables;
    json.update(branch_json(flow.branches.at(0)));
    for (std::size_t at = 1; at < flow.branches.size(); ++at)
        json["branches"].push_back(branch_json(flow.branches[at]));
    return to_text(json, 2) + '\n';
}

void save_flow(const Flow& flow, const std::filesystem::path& path) {
    if (path.has_parent_path()) make_directories(path.parent_path());
    write_atomically(path, flow_text(without_passwords(flow)));
}

}  // namespace browser_agent
