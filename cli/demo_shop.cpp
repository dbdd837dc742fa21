#include "cli/demo_shop.h"

#include <httplib.h>

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view demo_html;
extern const std::string_view demo_css;
extern const std::string_view demo_js;
extern const std::string_view demo_task;
}  // namespace embedded

DemoShop::DemoShop() : server_(std::make_unique<httplib::Server>()) {
    const auto serve = [&](const std::string& path, std::string_view body, const std::string& type) {
        server_->Get(path, [body, type](const httplib::Request&, httplib::Response& response) {
            response.set_content(body.data(), body.size(), type + "; charset=utf-8");
        });
    };
    serve("/", embedded::demo_html, "text/html");
    serve("/shop.css", embedded::demo_css, "text/css");
    serve("/shop.js", embedded::demo_js, "text/javascript");
    const int port = server_->set_tcp_nodelay(true).bind_to_any_port("127.0.0.1");
    if (port < 0)
        throw Error(Code::ResourceLimit, "Cannot listen on 127.0.0.1 for the demo shop: {}.", last_system_error());
    url_ = fmt::format("http://127.0.0.1:{}/", port);
    thread_ = std::jthread([this] { server_->listen_after_bind(); });
    // Stopping a server that has yet to start would do nothing.
    while (!server_->is_running()) std::this_thread::yield();
}

DemoShop::~DemoShop() {
    server_->stop();
}

std::string DemoShop::task() {
    return join(split(embedded::demo_task, "\n"), " ");
}

}  // namespace browser_agent
