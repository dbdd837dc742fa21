// Serves the shop in cli/demo/ on a free loopback port for as long as it lives.
#pragma once

#include <memory>
#include <string>
#include <thread>

namespace httplib {
class Server;
}  // namespace httplib

namespace browser_agent {

class DemoShop {
public:
    DemoShop();
    ~DemoShop();

    [[nodiscard]] const std::string& url() const { return url_; }
    [[nodiscard]] static std::string task();

private:
    std::unique_ptr<httplib::Server> server_;
    std::string url_;
    std::jthread thread_;
};

}  // namespace browser_agent
