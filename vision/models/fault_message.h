// Faults in words for the person at the terminal. The key appears in none of them.
#pragma once

#include "vision/models/endpoint.h"
#include "vision/models/fault.h"

namespace browser_agent {

// The server's words on one short line.
[[nodiscard]] std::string quote_server(std::string words, const Endpoint& endpoint);

// What happened, to which model, and what to do about it.
[[nodiscard]] std::string explain(const Fault& fault, const Endpoint& endpoint);

}  // namespace browser_agent
