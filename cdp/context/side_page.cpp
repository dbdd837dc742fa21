#include "cdp/context/side_page.h"

#include "base/net/url.h"
#include "base/text.h"
#include "cdp/identity/emulation.h"

namespace browser_agent {
namespace {

constexpr Duration load_timeout = 10s;
constexpr Duration side_page_timeout = 60s;
// For a document that has no origin.
constexpr std::string_view nowhere = "https://page.invalid";

}  // namespace

SidePage::SidePage(ContextParts& context, const std::string& origin, std::string html, const Progress& progress)
    : context_(context),
      url_(fmt::format("{}/", is_web_scheme(scheme_of(origin)) ? std::string_view(origin) : nowhere)),
      html_(std::move(html)),
      page_(context.browser.target().pages.open(context.id, {{"background", true}, {"newWindow", true}}, progress)),
      closer_(on_release([this] { close_target(context_.connection, page_.target_id); })),
      subscription_(context.connection.listen([this](const BrowserEvent& event) { apply(event); })) {
    Connection& connection = context.connection;
    // Its process can crash if it is set up and navigated while it is still starting.
    connection.send(page_.session, "Runtime.runIfWaitingForDebugger");
    call("Runtime.evaluate", {{"expression", "0"}}, progress);
    for (const char* method : {"Page.enable", "Fetch.enable", "Network.enable"}) connection.send(page_.session, method);
    // Else the site's service worker would answer, with a page of its own.
    connection.send(page_.session, "Network.setBypassServiceWorker", {{"bypass", true}});
    connection.send(page_.session, "Emulation.setScriptExecutionDisabled", {{"value", true}});
    connection.send(page_.session, "Emulation.setFocusEmulationEnabled", {{"enabled", true}});
    emulate_in_page(connection, page_.session, context.tab_list.identity());
    call("Page.getFrameTree", Json::object(), progress);
    const std::string failure = text_at(call("Page.navigate", {{"url", url_}}, progress), "errorText");
    if (!failure.empty()) throw Error(Code::NavigationFailed, "The browser could not open a page for it: {}.", failure);
    if (!connection.wait(progress.within(load_timeout), [&] { return is_loaded_ || has_crashed_; }))
        connection.send(page_.session, "Page.stopLoading");
}

SidePage::~SidePage() = default;

void SidePage::apply(const BrowserEvent& event) {
    const Json& params = event.params;
    if (event.method == "Browser.downloadWillBegin" && text_at(params, "frameId") == page_.target_id)
        context_.downloads.begin(text_at(params, "guid"),
                                 filtered(context_.filter, text_at(params, "suggestedFilename")));
    if (event.session != page_.session) return;
    if (event.method == "Page.loadEventFired") is_loaded_ = is_supplied_;
    if (event.method == "Inspector.targetCrashed") has_crashed_ = true;
    if (event.method != "Fetch.requestPaused") return;
    Json answer{{"requestId", member(params, "requestId")}};
    if (is_supplied_) {
        judge_request(context_.connection, context_.guard.rules(), event);
    } else if (text_at(member(params, "request"), "url") == url_) {
        is_supplied_ = true;
        answer["responseCode"] = 200;
        answer["responseHeaders"] = {
            {{"name", "Content-Type"}, {"value", "text/html; charset=utf-8"}},
            {{"name", "Content-Security-Policy"}, {"value", "script-src 'none'; object-src 'none'; frame-src 'none'"}},
            {{"name", "Cache-Control"}, {"value", "no-store"}}};
        answer["body"] = to_base64(html_);
        context_.connection.send(event.session, "Fetch.fulfillRequest", std::move(answer));
    } else {
        // The browser may try https in place of http, and comes back to http when that fails.
        answer["errorReason"] = "ConnectionRefused";
        context_.connection.send(event.session, "Fetch.failRequest", std::move(answer));
    }
}

Json SidePage::call(std::string_view method, Json params, const Progress& progress) const {
    Connection& connection = context_.connection;
    // Printing a crashed page takes the whole browser down.
    if (!connection.locked([&] { return has_crashed_; })) {
        const Reply reply = connection.send(page_.session, method, std::move(params));
        connection.wait(progress.within(side_page_timeout), [&] { return reply.arrived() || has_crashed_; });
        if (reply.arrived()) return reply.take();
    }
    throw Error(Code::Timeout, "The browser's page for it crashed, or gave no answer in time.");
}

std::string html_escaped(std::string_view text) {
    return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), "\"", "&quot;");
}

}  // namespace browser_agent
