// A loopback HTTP or HTTPS server around one function.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/progress.h"

namespace browser_agent::testing {

struct Request {
    std::string method;
    std::string path;
    std::string query;                           // As sent, without the question mark.
    std::map<std::string, std::string> headers;  // Names in lower case.
    std::string body;
    int client_port = 0;
};

struct Response {
    std::string body;
    int status = 200;
    std::map<std::string, std::string> headers;  // Content-Type defaults to HTML.
    Duration delay = 0ms;                        // Cut short when the server closes.
    bool drops_connection = false;
};

struct TlsFiles {
    std::filesystem::path certificate;
    std::filesystem::path key;
};

class Server {
public:
    // `answer` is called on several threads at once.
    explicit Server(std::function<Response(const Request&)> answer, const std::optional<TlsFiles>& tls = {});
    ~Server();

    [[nodiscard]] int port() const;
    [[nodiscard]] std::string url(std::string_view host = "127.0.0.1") const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace browser_agent::testing
