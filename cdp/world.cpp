#include "cdp/world.h"

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// The protocol copies an object value by value, which takes several times as long as passing its JSON.
constexpr const char* call_for_json =
    "async function (name, ...rest) { return JSON.stringify(await this[name](...rest)); }";
// An empty list would be one more object to release.
constexpr const char* call_for_list =
    "async function (name, ...rest) { const list = await this[name](...rest); return list.length ? list : null; }";

Json by_value(const World::Arguments& arguments) {
    Json list = Json::array();
    for (const Json& argument : arguments) list.push_back({{"value", argument}});
    return list;
}

}  // namespace

Json evaluated(Json answer, const TextFilter& filter) {
    const Json& details = member(answer, "exceptionDetails");
    if (details.is_null()) return std::move(answer["result"]);
    const Json& thrown = member(details, "exception");
    const std::string description =
        filtered(filter, text_at(thrown, "description", text_at(thrown, "value", text_at(details, "text"))));
    throw Error(Code::ScriptError, "{}", description.substr(0, description.find("\n    at ")));
}

World::World(std::shared_ptr<Tab> tab, Frame frame, const PageScript& script, const Progress& progress)
    : tab_(std::move(tab)), frame_(std::move(frame)) {
    if (const auto known = frame_.scripts.find(script.name); known != frame_.scripts.end()) {
        handle_ = known->second;
        return;
    }
    const Json world =
        command("Page.createIsolatedWorld", {{"frameId", frame_.id}, {"worldName", isolated_world_name}}, progress);
    handle_.context_id = integer_at(world, "executionContextId");
    Json answer =
        command("Runtime.evaluate", {{"expression", script.expression()}, {"contextId", handle_.context_id}}, progress);
    handle_.object_id = text_at(evaluated(std::move(answer), tab_->filter()), "objectId");
    tab_->with_state([&](TabState& state) { state.frames.add_script(frame_, script.name, handle_); });
}

bool World::is_current() const {
    return tab_->with_state([&](const TabState& state) {
        const auto now = state.frames.find(frame_.id);
        return !state.closed && now && now->document == frame_.document;
    });
}

Reply World::send(std::string_view method, Json params) const {
    return tab_->connection().send(frame_.session, method, std::move(params));
}

Json World::command(std::string_view method, Json params, const Progress& progress) const {
    return tab_->await(send(method, std::move(params)), progress);
}

Reply World::invoke(std::string_view function, const Json& arguments, Json params) const {
    params["objectId"] = handle_.object_id;
    params["awaitPromise"] = true;
    params["arguments"] = arguments;
    params["arguments"].insert(params["arguments"].begin(), Json{{"value", function}});
    return send("Runtime.callFunctionOn", std::move(params));
}

Reply World::start(std::string_view function, const Arguments& arguments) const {
    return invoke(function, by_value(arguments), {{"functionDeclaration", call_for_json}});
}

Json World::finish(const Reply& reply, const Progress& progress) const {
    return filtered_json(tab_->filter(), value_of(reply, progress));
}

Json World::value_of(const Reply& reply, const Progress& progress) const {
    return parse_json(text_at(evaluated(tab_->await(reply, progress), tab_->filter()), "value")).value_or(nullptr);
}

Json World::call_unfiltered(std::string_view function, const Arguments& arguments, const Progress& progress) const {
    return value_of(start(function, arguments), progress);
}

std::string World::origin(const Progress& progress) const {
    const Json request{{"objectId", handle_.object_id}, {"functionDeclaration", "() => JSON.stringify(self.origin)"}};
    return value_of(send("Runtime.callFunctionOn", request), progress).get<std::string>();
}

Json World::call(std::string_view function, const Arguments& arguments, const Progress& progress) const {
    return finish(start(function, arguments), progress);
}

Json World::call_with_node(std::string_view function, int backend_node_id, const Progress& progress) const {
    const Json resolved = command(
        "DOM.resolveNode", {{"backendNodeId", backend_node_id}, {"executionContextId", handle_.context_id}}, progress);
    const Json node{{"objectId", text_at(member(resolved, "object"), "objectId")}};
    const Reply reply = invoke(function, Json::array({node}), {{"functionDeclaration", call_for_json}});
    send("Runtime.releaseObject", node);
    return finish(reply, progress);
}

Json World::call_for_nodes(std::string_view function, const Arguments& arguments, const Progress& progress) const {
    const Json serialization{{"serialization", "deep"},
                             {"maxDepth", 2},
                             {"additionalParameters", {{"includeShadowTree", "none"}, {"maxNodeDepth", 0}}}};
    const Json params{{"functionDeclaration", call_for_list}, {"serializationOptions", serialization}};
    Json list = evaluated(tab_->await(invoke(function, by_value(arguments), params), progress), tab_->filter());
    if (list.contains("objectId")) send("Runtime.releaseObject", {{"objectId", list["objectId"]}});
    Json nodes = Json::array();
    for (Json& node : list["deepSerializedValue"]["value"]) nodes.push_back(std::move(node["value"]));
    return nodes;
}

}  // namespace browser_agent
