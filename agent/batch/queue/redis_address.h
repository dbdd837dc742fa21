// Where a Redis or Valkey server is, and how to sign in to it.
#pragma once

#include <string>

namespace browser_agent {

struct RedisAddress {
    // From redis[s]://[[user]:password@]host[:port][/database]. Throws BadInput, which never quotes the URL.
    [[nodiscard]] static RedisAddress parse(const std::string& url);

    // As a URL without the user and the password.
    [[nodiscard]] std::string shown() const;

    bool uses_tls = false;
    std::string host;
    int port = 6379;
    int database = 0;
    std::string user;
    std::string password;
};

}  // namespace browser_agent
