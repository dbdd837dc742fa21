// The transport of a browser that is reached over a network: each message is one WebSocket message.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "base/net/url.h"
#include "base/os/environment.h"
#include "base/progress.h"
#include "cdp/transport/transport.h"

namespace browser_agent {

struct WebSocketAddress {
    Url server;
    std::string path;  // With the query. Like the headers, it may hold a token.
    std::map<std::string, std::string> headers;
};

// Verifies TLS, follows no redirect and uses no proxy. Throws BrowserUnavailable with the cause alone.
[[nodiscard]] std::unique_ptr<Transport> connect_websocket(WebSocketAddress address, const Environment& environment,
                                                           const Progress& progress);

}  // namespace browser_agent
