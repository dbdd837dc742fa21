#include "tests/support/redis_server.h"

#include <fmt/format.h>

#include <random>
#include <stdexcept>

#include "agent/batch/queue/redis.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

RedisServer::RedisServer(std::string password)
    : password_(std::move(password)), folder_(Environment::of_this_process().temporary_directory()) {
    // Below the ports that the system hands out, so that none of those takes it during a restart.
    std::uniform_int_distribution ports(15000, 30000);
    std::random_device chance;
    for (int attempt = 0; attempt < 10; ++attempt) {
        port_ = ports(chance);
        if (start()) return;
    }
    throw std::runtime_error("redis-server does not start:\n" + read_file(folder_.path() / "log"));
}

std::string RedisServer::url_with(const std::string& password) const {
    return fmt::format("redis://{}127.0.0.1:{}", password.empty() ? "" : ":" + password + "@", port_);
}

Json RedisServer::call(const std::vector<std::string>& words) const {
    const Progress progress(1min);
    return Redis(RedisAddress::parse(url()), progress).call(words, progress);
}

void RedisServer::kill_and_restart() {
    process_.reset();
    if (!start()) throw std::runtime_error("redis-server does not restart:\n" + read_file(folder_.path() / "log"));
}

bool RedisServer::start() {
    const fs::path log = folder_.path() / "log";
    write_atomically(log, "", Readers::Anyone, Durability::Cached);
    process_.emplace(
        Command{.arguments = {"redis-server", "--bind", "127.0.0.1", "--port", std::to_string(port_), "--save", "",
                              "--dir", folder_.path(), "--logfile", log, "--requirepass", password_},
                .environment = Environment::of_this_process(),
                .dies_with_thread = true});
    const auto is_ready = [&] { return contains(ascii_lower(read_file(log)), "ready to accept"); };
    return eventually([&] { return is_ready() || process_->wait(Progress(0ms)); }) && is_ready();
}

}  // namespace browser_agent::testing
