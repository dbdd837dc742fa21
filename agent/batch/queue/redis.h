// One connection to a Redis or Valkey server.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "agent/batch/queue/redis_address.h"
#include "base/json_fwd.h"
#include "base/progress.h"

struct redisContext;  // NOLINT(readability-identifier-naming): hiredis's name.

namespace browser_agent {

// One thread at a time uses it. After any error it is of no further use.
//
// Errors are QueueUnavailable where trying again may help, BadInput where the server refuses us or the command, and
// what `progress` throws.
class Redis {
public:
    Redis(const RedisAddress& address, const Progress& progress);

    // The reply as strings, numbers, arrays and nulls.
    Json call(const std::vector<std::string>& words, const Progress& progress);

private:
    [[noreturn]] void throw_for_reply(const std::string& complaint) const;

    std::string name_;
    std::string password_;
    std::unique_ptr<redisContext, void (*)(redisContext*)> context_;
};

}  // namespace browser_agent
