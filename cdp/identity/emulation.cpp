#include "cdp/identity/emulation.h"

#include <cmath>

#include "cdp/identity/user_agent.h"

namespace browser_agent {
namespace {

bool changes_navigator(const Identity& identity) {
    return !identity.user_agent.empty() || !identity.locale.empty();
}

// A locale is its process's, so the browser refuses it for the second target there, which already has it.
void emulate_navigator(Connection& connection, std::string_view session, const Identity& identity) {
    if (!changes_navigator(identity)) return;
    connection.send(session, "Emulation.setUserAgentOverride", user_agent_override(identity));
    if (!identity.locale.empty())
        connection.send(session, "Emulation.setLocaleOverride", {{"locale", identity.locale}});
}

}  // namespace

void emulate_in_page(Connection& connection, std::string_view session, const Identity& identity) {
    emulate_navigator(connection, session, identity);
    if (!identity.timezone.empty()) {
        connection.send(session, "Emulation.setTimezoneOverride", {{"timezoneId", identity.timezone}});
    }
    if (const auto& place = identity.geolocation) {
        connection.send(
            session, "Emulation.setGeolocationOverride",
            {{"latitude", place->latitude}, {"longitude", place->longitude}, {"accuracy", place->accuracy}});
    }
    if (identity.ignore_https_errors)
        connection.send(session, "Security.setIgnoreCertificateErrors", {{"ignore", true}});
}

double zoom_in(const Json& layout_metrics) {
    return number_at(member(layout_metrics, "cssVisualViewport"), "zoom", 1);
}

Json device_metrics(Size viewport, double scale, double zoom) {
    return {{"width", std::lround(viewport.width * zoom)},
            {"height", std::lround(viewport.height * zoom)},
            {"deviceScaleFactor", scale / zoom},
            {"mobile", false}};
}

Cleanup emulate_in_workers(Connection& connection, const Identity& identity, const Progress& progress) {
    if (!changes_navigator(identity)) return nullptr;
    // A session has one rule for what it attaches to, and the browser's own is for tabs.
    const std::string watcher = text_at(
        connection.call(browser_session, "Target.attachToBrowserTarget", Json::object(), progress), "sessionId");
    auto subscription = connection.listen([&connection, identity, watcher](const BrowserEvent& event) {
        if (event.session != watcher || event.method != "Target.attachedToTarget") return;
        // The worker stays attached, since its emulation ends with the session.
        const std::string worker = text_at(event.params, "sessionId");
        emulate_navigator(connection, worker, identity);
        connection.send(worker, "Runtime.runIfWaitingForDebugger");
    });
    attach_to_new_targets(connection, watcher, {"service_worker", "shared_worker"});
    return subscription;
}

void permit_geolocation(Connection& connection, const std::string& context_id, const Identity& identity) {
    if (!identity.geolocation) return;
    // Not Browser.grantPermissions, which denies every permission that it does not name.
    const Json params{{"permission", {{"name", "geolocation"}}}, {"setting", "granted"}};
    connection.send(browser_session, "Browser.setPermission", in_context(context_id, params));
}

}  // namespace browser_agent
