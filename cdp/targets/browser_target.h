// The protocol's side of a Browser: the connection, and what listens on it for all contexts.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "cdp/approval_page.h"
#include "cdp/network/authenticator.h"
#include "cdp/network/first_load_guard.h"
#include "cdp/network/guard.h"
#include "cdp/targets/page_broker.h"

namespace browser_agent {

struct BrowserTarget {
    BrowserTarget(std::unique_ptr<Transport> transport, DomainRules given_rules, std::optional<Proxy> proxy)
        : rules(std::move(given_rules)),
          connection(std::move(transport)),
          authenticator(connection, std::move(proxy)) {}

    DomainRules rules;       // They bind every context.
    std::string user_agent;  // Its own, which a context may replace.
    Connection connection;
    PageBroker pages{connection};
    Authenticator authenticator;
    std::optional<BrowserGuard> guard;          // Without it, each context guards its own tabs.
    std::optional<FirstLoadGuard> first_loads;  // With a debugging port, helps them with tabs that load at once.
    std::optional<ApprovalPage> approval_page;
    Cleanup worker_emulation;
};

}  // namespace browser_agent
