#include "cdp/world.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "cdp/targets/page_target.h"

namespace browser_agent {
namespace {

// The protocol copies an object value by value, which takes several times as long as passing its JSON.
constexpr const char* call_for_json =
    "async function (name, ...rest) { return JSON.stringify(await this[name](...rest)); }";
// An empty list would be one more object to release.
constexpr const char* call_for_list =
    "async function (name, ...rest) { const list = await this[name](...rest); return list.length ? list : null; }";

// A framework catches every kind of event at the root of its application, which says nothing of that element.
constexpr std::size_t types_captured_by_a_root = 8;

Json by_value(const World::Arguments& arguments) {
    Json list = Json::array();
    for (const Json& argument : arguments) list.push_back({{"value", argument}});
    return list;
}

// The roots that the browser gives to inputs and the like are described as closed too. They hold passwords in clear.
bool can_have_own_root(const std::string& tag) {
    static const auto hosts =
        split("article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span", " ");
    return contains(tag, "-") || std::ranges::count(hosts, tag) > 0;
}

Node node_from(const Json& described) {
    Node node{integer_at(described, "backendNodeId")};
    const Json& root = member(member(described, "shadowRoot"), "value");
    if (text_at(root, "mode") == "closed" && can_have_own_root(text_at(described, "localName")))
        node.closed_root = integer_at(root, "backendNodeId");
    return node;
}

// The handle of that name in the frame's document, which is made only once.
template <typename Make>
ScriptHandle kept_handle(const Page& tab, const Frame& frame, std::string_view name, Make make) {
    Connection& connection = tab.target().connection();
    auto& scripts = frame.remote->scripts;
    if (!connection.locked([&] { return scripts.contains(name); })) {
        const ScriptHandle made = make();
        connection.locked([&] { scripts.emplace(name, made); });
    }
    return connection.locked([&] { return scripts.at(name); });
}

}  // namespace

std::string PageScript::expression() const {
    // A symbol, because an element's id would shadow a name.
    return fmt::format("(globalThis[Symbol.for({})] ||= {})", in_quotes(name), source);
}

World::World(std::shared_ptr<Page> tab, Frame frame, const PageScript& script, const Progress& progress)
    : tab_(std::move(tab)), frame_(std::move(frame)) {
    const ScriptHandle handle = kept_handle(*tab_, frame_, script.name, [&] {
        const Json world =
            command("Page.createIsolatedWorld", {{"frameId", frame_.id}, {"worldName", isolated_world_name}}, progress);
        const int context = integer_at(world, "executionContextId");
        Json answer =
            command("Runtime.evaluate", {{"expression", script.expression()}, {"contextId", context}}, progress);
        return ScriptHandle{context, text_at(evaluated(std::move(answer), tab_->filter()), "objectId")};
    });
    context_id_ = handle.context_id;
    object_id_ = handle.object_id;
}

bool World::is_current() const {
    return tab_->target().with_state([&](const TargetState& state) {
        const auto now = state.frames.find(frame_.id);
        return !state.closed && now && now->document == frame_.document;
    });
}

Reply World::send(std::string_view method, Json params) const {
    return tab_->target().connection().send(frame_.remote->session, method, std::move(params));
}

Json World::command(std::string_view method, Json params, const Progress& progress) const {
    return tab_->target().await(send(method, std::move(params)), progress);
}

Reply World::invoke(std::string_view function, const Json& arguments, Json params) const {
    params["objectId"] = object_id_;
    params["awaitPromise"] = true;
    params["arguments"] = arguments;
    params["arguments"].insert(params["arguments"].begin(), Json{{"value", function}});
    return send("Runtime.callFunctionOn", std::move(params));
}

PendingCall World::start(std::string_view function, const Arguments& arguments) const {
    return {std::make_shared<Reply>(invoke(function, by_value(arguments), {{"functionDeclaration", call_for_json}}))};
}

Json World::finish(const PendingCall& pending, const Progress& progress) const {
    return filtered_json(tab_->filter(), value_of(*pending.reply, progress));
}

Json World::value_of(const Reply& reply, const Progress& progress) const {
    return parse_json(text_at(evaluated(tab_->target().await(reply, progress), tab_->filter()), "value"))
        .value_or(nullptr);
}

Json World::call_unfiltered(std::string_view function, const Arguments& arguments, const Progress& progress) const {
    return value_of(*start(function, arguments).reply, progress);
}

std::string World::origin(const Progress& progress) const {
    const Json request{{"objectId", object_id_}, {"functionDeclaration", "() => JSON.stringify(self.origin)"}};
    return value_of(send("Runtime.callFunctionOn", request), progress).get<std::string>();
}

Json World::call(std::string_view function, const Arguments& arguments, const Progress& progress) const {
    return finish(start(function, arguments), progress);
}

void World::open_channel() const {
    kept_handle(*tab_, frame_, "channel", [&] {
        send("Runtime.addBinding", {{"name", "reportToProgram"}, {"executionContextId", context_id_}});
        return ScriptHandle();
    });
}

Json World::call_with_node(std::string_view function, NodeId node, const Progress& progress) const {
    const Json resolved =
        command("DOM.resolveNode", {{"backendNodeId", node}, {"executionContextId", context_id_}}, progress);
    const Json object{{"objectId", text_at(member(resolved, "object"), "objectId")}};
    const Reply reply = invoke(function, Json::array({object}), {{"functionDeclaration", call_for_json}});
    send("Runtime.releaseObject", object);
    return filtered_json(tab_->filter(), value_of(reply, progress));
}

std::vector<Node> World::call_for_nodes(std::string_view function, const Arguments& arguments,
                                        const Progress& progress) const {
    const Json serialization{{"serialization", "deep"},
                             {"maxDepth", 2},
                             {"additionalParameters", {{"includeShadowTree", "none"}, {"maxNodeDepth", 0}}}};
    const Json params{{"functionDeclaration", call_for_list}, {"serializationOptions", serialization}};
    Json list =
        evaluated(tab_->target().await(invoke(function, by_value(arguments), params), progress), tab_->filter());
    if (list.contains("objectId")) send("Runtime.releaseObject", {{"objectId", list["objectId"]}});
    std::vector<Node> nodes;
    for (const Json& node : list["deepSerializedValue"]["value"]) nodes.push_back(node_from(member(node, "value")));
    return nodes;
}

std::optional<Frame> World::frame_in(NodeId node, const Progress& progress) const {
    const Json described = command("DOM.describeNode", {{"backendNodeId", node}}, progress);
    return tab_->find_frame(text_at(member(described, "node"), "frameId"));
}

FrameOwner World::owner_of(const Frame& child, std::string_view function, const Progress& progress) const {
    const NodeId node = integer_at(command("DOM.getFrameOwner", {{"frameId", child.id}}, progress), "backendNodeId");
    const Reply model = send("DOM.getBoxModel", {{"backendNodeId", node}});
    FrameOwner owner{call_with_node(function, node, progress)};
    const auto quad =
        member(member(tab_->target().await(model, progress), "model"), "content").get<std::vector<double>>();
    for (std::size_t i = 0; i < owner.corners.size(); ++i) owner.corners.at(i) = {quad.at(i * 2), quad.at(i * 2 + 1)};
    return owner;
}

PendingCall World::start_listener_search(const Progress& progress) const {
    // The page's own object. If listeners are asked for with that of an isolated world, Chromium can crash soon after.
    const ScriptHandle document = kept_handle(*tab_, frame_, "document", [&] {
        const Json object = evaluated(command("Runtime.evaluate", {{"expression", "document"}}, progress), nullptr);
        return ScriptHandle{.object_id = text_at(object, "objectId")};
    });
    const Json request{{"objectId", document.object_id}, {"depth", -1}, {"pierce", true}};
    return {std::make_shared<Reply>(send("DOMDebugger.getEventListeners", request))};
}

std::set<NodeId> World::finish_listener_search(const PendingCall& pending, const std::set<std::string_view>& types,
                                               const Progress& progress) const {
    const Json answer = tab_->target().await(*pending.reply, progress);
    std::set<NodeId> nodes;
    std::map<NodeId, std::set<std::string>> captured;
    for (const Json& listener : member(answer, "listeners")) {
        const NodeId node = integer_at(listener, "backendNodeId");
        if (types.contains(text_at(listener, "type"))) nodes.insert(node);
        if (flag_at(listener, "useCapture")) captured[node].insert(text_at(listener, "type"));
    }
    for (const auto& [node, its_types] : captured) {
        if (its_types.size() >= types_captured_by_a_root) nodes.erase(node);
    }
    return nodes;
}

std::optional<std::string> World::loaded_resource(const std::string& url, const Progress& progress) const {
    try {
        const Json answer = command("Page.getResourceContent", {{"frameId", frame_.id}, {"url", url}}, progress);
        const std::string content = text_at(answer, "content");
        if (content.empty()) return std::nullopt;
        return flag_at(answer, "base64Encoded") ? content : to_base64(content);
    } catch (const Error& error) {
        // The browser refuses what it does not have.
        if (error.code() != Code::OutcomeUnknown && error.code() != Code::PageChanged) throw;
        return std::nullopt;
    }
}

}  // namespace browser_agent
