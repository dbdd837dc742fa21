// A Redis server of the test's own, on loopback.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/os/scratch_directory.h"
#include "base/os/subprocess.h"

namespace browser_agent::testing {

class RedisServer {
public:
    explicit RedisServer(std::string password = "");

    [[nodiscard]] std::string url() const { return url_with(password_); }
    [[nodiscard]] std::string url_with(const std::string& password) const;
    Json call(const std::vector<std::string>& words) const;

    // It comes back on the same port with what the last SAVE wrote, if anything.
    void kill_and_restart();

private:
    [[nodiscard]] bool start();

    std::string password_;
    ScratchDirectory folder_;
    int port_ = 0;
    std::optional<Subprocess> process_;
};

}  // namespace browser_agent::testing
