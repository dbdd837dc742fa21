#include "cdp/storage/blank_visitor.h"

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view origin_storage_js;
}  // namespace embedded

namespace {

constexpr Duration timeout = 30s;
constexpr std::string_view blank_page = R"(<!doctype html><link rel="icon" href="data:,">)";

}  // namespace

BlankVisitor::BlankVisitor(Connection& connection, std::string session)
    : connection_(connection),
      session_(std::move(session)),
      subscription_(connection.listen([this](const BrowserEvent& event) { apply(event); })) {
    connection_.send(session_, "Fetch.enable");
    // Else the site's service worker would answer, with a page of its own.
    connection_.send(session_, "Network.enable");
    connection_.send(session_, "Network.setBypassServiceWorker", {{"bypass", true}});
    connection_.send(session_, "Runtime.runIfWaitingForDebugger");
}

void BlankVisitor::apply(const BrowserEvent& event) {
    if (event.session != session_ || event.method != "Fetch.requestPaused") return;
    const Json& id = member(event.params, "requestId");
    if (text_at(member(event.params, "request"), "url") != wanted_url_) {
        // The browser may try https in place of http, and comes back to http when that fails.
        connection_.send(session_, "Fetch.failRequest", {{"requestId", id}, {"errorReason", "ConnectionRefused"}});
        return;
    }
    const Json headers{{{"name", "Content-Type"}, {"value", "text/html"}},
                       {{"name", "Cache-Control"}, {"value", "no-store"}}};
    connection_.send(
        session_, "Fetch.fulfillRequest",
        {{"requestId", id}, {"responseCode", 200}, {"responseHeaders", headers}, {"body", to_base64(blank_page)}});
}

Json BlankVisitor::call_at(const std::string& origin, std::string_view function, const Json& argument,
                           const Progress& progress) {
    go_to(origin + "/", progress);
    const Json script =
        evaluated(call("Runtime.evaluate", {{"expression", embedded::origin_storage_js}}, progress), {});
    // As text both ways, since the protocol keeps neither the order of keys nor deep nesting.
    const Json request{{"objectId", text_at(script, "objectId")},
                       {"functionDeclaration",
                        "async function (name, text) { return JSON.stringify(await this[name](JSON.parse(text))); }"},
                       {"arguments", {{{"value", function}}, {{"value", to_text(argument)}}}},
                       {"awaitPromise", true}};
    const Json result = evaluated(call("Runtime.callFunctionOn", request, progress), {});
    auto answer = parse_json(text_at(result, "value", "null"));
    if (!answer) throw Error(Code::ResourceLimit, "Its data nests too deep.");
    return std::move(*answer);
}

void BlankVisitor::leave(const Progress& progress) {
    go_to("about:blank", progress);
    connection_.send(session_, "Network.setBypassServiceWorker", {{"bypass", false}});
    for (const char* method : {"Network.disable", "Fetch.disable"}) connection_.send(session_, method);
    call("Page.resetNavigationHistory", Json::object(), progress);
}

void BlankVisitor::go_to(const std::string& url, const Progress& progress) {
    connection_.locked([&] { wanted_url_ = url; });
    const std::string failure = text_at(call("Page.navigate", {{"url", url}}, progress), "errorText");
    // The browser holds this back until the new document is there.
    const Json place = call("Runtime.evaluate", {{"expression", "location.href"}}, progress);
    if (text_at(member(place, "result"), "value") == url) return;
    throw Error(Code::NavigationFailed, "The browser does not open it: {}.",
                failure.empty() ? "it goes to another address" : failure);
}

Json BlankVisitor::call(std::string_view method, Json params, const Progress& progress) {
    const Reply reply = connection_.send(session_, method, std::move(params));
    if (connection_.wait(progress.within(timeout), [&] { return reply.arrived(); })) return reply.take();
    throw Error(Code::Timeout, "The browser gave no answer in time.");
}

}  // namespace browser_agent
