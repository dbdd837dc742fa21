#include "tests/support/server.h"

#include <fmt/format.h>
#include <httplib.h>
#include <sys/socket.h>

#include <condition_variable>
#include <thread>

#include "base/text.h"

namespace browser_agent::testing {
namespace {

// This also ends a new connection, whose request a busy browser may be late with and will not send again. A server that
// is stopped waits as long for a connection that is still open.
constexpr int silent_seconds = 5;

Request convert(const httplib::Request& received) {
    const auto mark = received.target.find('?');
    Request request{.method = received.method,
                    .path = received.path,
                    .query = mark == std::string::npos ? "" : received.target.substr(mark + 1),
                    .body = received.body,
                    .client_port = received.remote_port};
    for (const auto& [name, value] : received.headers) request.headers[ascii_lower(name)] = value;
    return request;
}

void send(Response response, httplib::Response& out) {
    out.status = response.status;
    const auto type = response.headers.extract("Content-Type");
    response.headers.try_emplace("Cache-Control", "no-store");
    for (const auto& [name, value] : response.headers) out.set_header(name, value);
    if (response.drops_connection) {
        out.set_content_provider(1, "text/html", [](std::size_t, std::size_t, httplib::DataSink&) { return false; });
    } else {
        out.set_content(response.body, type ? type.mapped() : "text/html; charset=utf-8");
    }
}

}  // namespace

struct Server::State {
    std::unique_ptr<httplib::Server> server;
    std::string scheme;
    int port = 0;
    std::stop_source closing;
    std::jthread thread;
};

Server::Server(std::function<Response(const Request&)> answer, const std::optional<TlsFiles>& tls)
    : state_(std::make_unique<State>()) {
    auto& server = state_->server;
    if (tls) {
        server = std::make_unique<httplib::SSLServer>(tls->certificate.c_str(), tls->key.c_str());
    } else {
        server = std::make_unique<httplib::Server>();
    }
    const auto handle = [answer = std::move(answer), closing = state_->closing.get_token()](
                            const httplib::Request& received, httplib::Response& out) {
        Response response = answer(convert(received));
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, closing, response.delay, [] { return false; });
        send(std::move(response), out);
    };
    server->Get(".*", handle)
        .Post(".*", handle)
        .set_tcp_nodelay(true)
        .set_keep_alive_max_count(1000)
        .set_keep_alive_timeout(silent_seconds);
    // A browser keeps several connections open for each context, and each holds a thread.
    server->new_task_queue = [] { return new httplib::ThreadPool(96); };
    state_->scheme = tls ? "https" : "http";
    socket_t listener = -1;
    state_->port =
        server->set_socket_options([&](socket_t socket) { listener = socket; }).bind_to_any_port("127.0.0.1");
    // httplib leaves room for five connections to wait, and a browser tries a further one again only after a second.
    listen(listener, SOMAXCONN);
    state_->thread = std::jthread([&server] { server->listen_after_bind(); });
    while (!server->is_running()) std::this_thread::yield();
}

Server::~Server() {
    state_->closing.request_stop();
    state_->server->stop();
}

int Server::port() const {
    return state_->port;
}

std::string Server::url(std::string_view host) const {
    return fmt::format("{}://{}:{}", state_->scheme, host, state_->port);
}

}  // namespace browser_agent::testing
