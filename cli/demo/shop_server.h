// Serves the shop in cli/demo/ on a free loopback port for as long as it lives.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <thread>

struct lws_context;

namespace browser_agent {

class DemoShop {
public:
    // Of the account in shop.js.
    static constexpr std::string_view password = "trail-mix-42";

    DemoShop();

    [[nodiscard]] const std::string& url() const { return url_; }
    [[nodiscard]] static std::string task();

private:
    std::unique_ptr<lws_context, void (*)(lws_context*)> server_;
    std::string url_;
    std::jthread thread_;
};

}  // namespace browser_agent
