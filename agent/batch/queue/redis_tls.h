// TLS on a connection to Redis, if hiredis was built with it.
#pragma once

#include "agent/batch/queue/redis_address.h"

struct redisContext;  // NOLINT(readability-identifier-naming): hiredis's name.

namespace browser_agent {

// Throws BadInput, with the remedy, if it was not.
void require_tls_support();

// The server's certificate must be for its name, from an authority that the system trusts. Throws QueueUnavailable.
void start_tls(redisContext& context, const RedisAddress& address);

}  // namespace browser_agent
