#include "cdp/transport/websocket.h"

#include <libwebsockets.h>

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// Chrome holds the handshake back while it asks the person, and a hosted browser starts during it.
constexpr Duration handshake_limit = 60s;
constexpr unsigned buffer_bytes = 64U << 10;
constexpr int close_connection = -1;

// Only the thread in `connect` or `receive` touches the library, but for waking it.
class WebSocketTransport final : public Transport {
public:
    explicit WebSocketTransport(WebSocketAddress address) : address_(std::move(address)) {}

    void connect(const Environment& environment, const Progress& progress);

    void send(std::string_view message) override {
        // The library writes the frame's header in front of the message.
        std::string frame = std::string(LWS_PRE, '\0').append(message);
        const std::scoped_lock lock(unsent_mutex_);
        unsent_.push_back(std::move(frame));
        wake();
    }

    std::optional<std::string> receive() override {
        while (received_.empty() && !failure_ && !closed_) lws_service(context_.get(), 0);
        if (closed_) return std::nullopt;
        if (received_.empty()) throw Error(Code::BrowserUnavailable, "{}.", failure_.value_or(""));
        std::string message = std::move(received_.front());
        received_.pop_front();
        return message;
    }

    void close() override {
        closed_ = true;
        wake();
    }

private:
    static int on_event(lws* socket, lws_callback_reasons reason, void* user, void* data, std::size_t length);
    void create_context(const Environment& environment, Duration limit);
    int add_headers(lws* socket, unsigned char** position, std::size_t room);
    void note_refusal(lws* socket, const char* cause);
    void take_piece(lws* socket, std::string_view piece);
    int write_next(lws* socket);
    void wake() const { lws_cancel_service(context_.get()); }

    WebSocketAddress address_;
    std::array<lws_protocols, 2> protocols_{{{"devtools", on_event, 0, buffer_bytes}, {}}};
    lws* socket_ = nullptr;  // While it is open.
    std::optional<std::string> failure_;
    std::atomic<bool> closed_ = false;
    std::string partial_;
    bool is_dropping_ = false;
    std::deque<std::string> received_;
    std::mutex unsent_mutex_;
    std::deque<std::string> unsent_;
    // Last, as destroying it sends events.
    std::unique_ptr<lws_context, decltype(&lws_context_destroy)> context_{nullptr, lws_context_destroy};
};

void WebSocketTransport::create_context(const Environment& environment, Duration limit) {
    lws_set_log_level(0, nullptr);  // Its log would show the path.
    const auto authorities = environment.get(environment.get("CURL_CA_BUNDLE") ? "CURL_CA_BUNDLE" : "SSL_CERT_FILE");
    lws_context_creation_info settings{};
    settings.port = CONTEXT_PORT_NO_LISTEN;
    settings.protocols = protocols_.data();
    settings.user = this;
    settings.fd_limit_per_thread = 8;
    settings.pt_serv_buf_size = buffer_bytes;
    settings.max_http_header_data2 = buffer_bytes;
    settings.http_proxy_address = "";  // Left unset, it is read from the process's variables.
    settings.timeout_secs = settings.connect_timeout_secs = static_cast<unsigned>(limit / 1s) + 1;
    if (address_.server.is_secure()) settings.options = LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    if (authorities) settings.client_ssl_ca_filepath = authorities->c_str();
    context_.reset(lws_create_context(&settings));
    if (!context_) throw Error(Code::BrowserUnavailable, "the WebSocket library could not be set up");
}

void WebSocketTransport::connect(const Environment& environment, const Progress& progress) {
    create_context(environment, progress.within(handshake_limit).remaining());
    const Url& server = address_.server;
    const std::string bare_host = join(split(server.host, "[]"), "");
    const std::string authority = server.authority();
    lws_client_connect_info request{};
    request.context = context_.get();
    request.address = bare_host.c_str();
    request.port = server.port;
    request.host = authority.c_str();
    request.path = address_.path.c_str();
    request.alpn = "http/1.1";
    request.local_protocol_name = protocols_[0].name;
    request.ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (server.is_secure() ? LCCSCF_USE_SSL : 0);
    if (lws_client_connect_via_info(&request) == nullptr && !failure_) failure_ = "nothing answers there";

    const std::stop_callback on_stop(progress.stop_token(), [this] { wake(); });
    while (socket_ == nullptr && !failure_) {
        progress.check();
        lws_service(context_.get(), 0);
    }
    if (failure_) throw Error(Code::BrowserUnavailable, "{}", *failure_);
}

int WebSocketTransport::on_event(lws* socket, lws_callback_reasons reason, void* /*user*/, void* data,
                                 std::size_t length) {
    if (socket == nullptr) return 0;
    auto& self = *static_cast<WebSocketTransport*>(lws_context_user(lws_get_context(socket)));
    switch (reason) {
        case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
            return self.add_headers(socket, static_cast<unsigned char**>(data), length);
        case LWS_CALLBACK_CLIENT_CONNECTION_ERROR: self.note_refusal(socket, static_cast<const char*>(data)); break;
        case LWS_CALLBACK_CLIENT_ESTABLISHED: self.socket_ = socket; break;
        case LWS_CALLBACK_CLIENT_RECEIVE: self.take_piece(socket, {static_cast<const char*>(data), length}); break;
        case LWS_CALLBACK_CLIENT_WRITEABLE: return self.write_next(socket);
        case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
            if (self.socket_ != nullptr) lws_callback_on_writable(self.socket_);
            break;
        case LWS_CALLBACK_CLIENT_CLOSED:
        case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
            self.socket_ = nullptr;
            if (!self.failure_) self.failure_ = "the other side closed it";
            break;
        default: break;
    }
    return 0;
}

int WebSocketTransport::add_headers(lws* socket, unsigned char** position, std::size_t room) {
    const auto bytes = [](const std::string& text) { return reinterpret_cast<const unsigned char*>(text.c_str()); };
    unsigned char* end = *position + room;
    for (const auto& [name, value] : address_.headers) {
        const int size = static_cast<int>(value.size());
        if (lws_add_http_header_by_name(socket, bytes(name + ":"), bytes(value), size, position, end) != 0) {
            failure_ = "the headers are too long";
            return close_connection;
        }
    }
    return 0;
}

void WebSocketTransport::note_refusal(lws* socket, const char* cause) {
    if (failure_) return;
    if (const unsigned status = lws_http_client_http_response(socket); status >= 200) {
        failure_ = fmt::format("it answered with HTTP status {}", status);
    } else {
        failure_ = cause == nullptr ? "nothing answers there" : cause;
    }
}

void WebSocketTransport::take_piece(lws* socket, std::string_view piece) {
    is_dropping_ = is_dropping_ || partial_.size() > max_message_bytes;
    if (!is_dropping_) partial_ += piece;
    if (lws_is_final_fragment(socket) == 0) return;
    std::string message = std::exchange(partial_, {});
    received_.push_back(std::exchange(is_dropping_, false) ? message.substr(0, cut_message_bytes) : std::move(message));
}

int WebSocketTransport::write_next(lws* socket) {
    const std::scoped_lock lock(unsent_mutex_);
    if (unsent_.empty()) return 0;
    std::string frame = std::move(unsent_.front());
    unsent_.pop_front();
    if (!unsent_.empty()) lws_callback_on_writable(socket);
    // The library keeps what the socket does not take at once.
    auto* message = reinterpret_cast<unsigned char*>(frame.data()) + LWS_PRE;
    return lws_write(socket, message, frame.size() - LWS_PRE, LWS_WRITE_TEXT) < 0 ? close_connection : 0;
}

}  // namespace

std::unique_ptr<Transport> connect_websocket(WebSocketAddress address, const Environment& environment,
                                             const Progress& progress) {
    auto transport = std::make_unique<WebSocketTransport>(std::move(address));
    transport->connect(environment, progress);
    return transport;
}

}  // namespace browser_agent
