// The part of an identity that is set through the protocol, in each target before its first script.
#pragma once

#include <string>
#include <string_view>

#include "base/size.h"
#include "cdp/protocol/connection.h"
#include "config/browser_settings.h"

namespace browser_agent {

// For a tab or a cross-site frame, whose dedicated workers inherit it. Waits for nothing.
void emulate_in_page(Connection& connection, std::string_view session, const Identity& identity);

// The zoom that a person has set for the page, from the answer to Page.getLayoutMetrics.
[[nodiscard]] double zoom_in(const Json& layout_metrics);

// For Emulation.setDeviceMetricsOverride: gives a page with that zoom a viewport of this many CSS pixels.
[[nodiscard]] Json device_metrics(Size viewport, double scale, double zoom);

// For shared and service workers, which belong to no tab. It goes on for as long as the subscription is kept.
[[nodiscard]] Cleanup emulate_in_workers(Connection& connection, const Identity& identity, const Progress& progress);

// Lets the context's pages read the emulated position, if there is one. An empty id is the default context's.
// Never for a person's own context, whose other tabs would get the real position.
void permit_geolocation(Connection& connection, const std::string& context_id, const Identity& identity);

}  // namespace browser_agent
