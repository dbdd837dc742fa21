#include "cli/demo/shop_server.h"

#include <libwebsockets.h>

#include <array>

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view demo_html;
extern const std::string_view demo_css;
extern const std::string_view demo_js;
extern const std::string_view demo_task;
}  // namespace embedded

namespace {

constexpr unsigned most_connections = 256;
constexpr int close_connection = -1;

struct Resource {
    unsigned status;
    const char* type;
    std::string_view body;
};

Resource resource_at(std::string_view path) {
    if (path == "/") return {HTTP_STATUS_OK, "text/html; charset=utf-8", embedded::demo_html};
    if (path == "/shop.css") return {HTTP_STATUS_OK, "text/css; charset=utf-8", embedded::demo_css};
    if (path == "/shop.js") return {HTTP_STATUS_OK, "text/javascript; charset=utf-8", embedded::demo_js};
    return {HTTP_STATUS_NOT_FOUND, "text/plain", "The shop has no such page."};
}

// The library wants room in front of what it writes, and keeps what the socket does not take at once.
bool respond(lws* socket, const Resource& resource) {
    std::array<unsigned char, LWS_PRE + 512> head{};
    unsigned char* const start = head.data() + LWS_PRE;
    unsigned char* const end = head.data() + head.size();
    unsigned char* position = start;
    std::string body = std::string(LWS_PRE, '\0').append(resource.body);
    const std::size_t size = resource.body.size();
    return lws_add_http_common_headers(socket, resource.status, resource.type, size, &position, end) == 0 &&
           lws_finalize_write_http_header(socket, start, &position, end) == 0 &&
           lws_write(socket, reinterpret_cast<unsigned char*>(body.data()) + LWS_PRE, size, LWS_WRITE_HTTP_FINAL) >=
               0 &&
           lws_http_transaction_completed(socket) == 0;
}

int on_event(lws* socket, lws_callback_reasons reason, void* /*user*/, void* data, std::size_t length) {
    if (reason != LWS_CALLBACK_HTTP) return 0;
    return respond(socket, resource_at({static_cast<const char*>(data), length})) ? 0 : close_connection;
}

constexpr std::array<lws_protocols, 2> protocols{{{"http", on_event}, {}}};

}  // namespace

DemoShop::DemoShop() : server_(nullptr, lws_context_destroy) {
    lws_set_log_level(0, nullptr);
    lws_context_creation_info settings{};
    settings.iface = "127.0.0.1";
    settings.vhost_name = "shop";
    settings.options = LWS_SERVER_OPTION_DISABLE_IPV6;
    settings.protocols = protocols.data();
    settings.fd_limit_per_thread = most_connections;
    server_.reset(lws_create_context(&settings));
    lws_vhost* host = server_ ? lws_get_vhost_by_name(server_.get(), settings.vhost_name) : nullptr;
    const int port = host == nullptr ? 0 : lws_get_vhost_listen_port(host);
    if (port <= 0)
        throw Error(Code::ResourceLimit, "Cannot listen on 127.0.0.1 for the demo shop: {}.", last_system_error());
    url_ = fmt::format("http://127.0.0.1:{}/", port);
    thread_ = std::jthread([server = server_.get()](const std::stop_token& stop) {
        const std::stop_callback wake(stop, [server] { lws_cancel_service(server); });
        while (!stop.stop_requested() && lws_service(server, 0) >= 0) continue;
    });
}

std::string DemoShop::task() {
    return join(split(embedded::demo_task, "\n"), " ");
}

}  // namespace browser_agent
