// An HTTP client that verifies TLS, honours the proxy variables and keeps connections open between requests.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/os/environment.h"
#include "base/progress.h"

namespace browser_agent {

enum class Route : std::uint8_t { ProxyIfSet, Direct };

struct HttpRequest {
    std::string url;
    // Redirects are followed only by a GET without headers, so a key goes nowhere but to `url`.
    std::map<std::string, std::string> headers;
    std::optional<std::string> json_body;  // Makes it a POST.
    Route route = Route::ProxyIfSet;
    std::optional<Duration> timeout;
    std::size_t max_body_bytes = std::size_t{16} << 20;
    // Takes the body of a successful answer piece by piece, however large, in place of HttpResponse::body.
    std::function<void(std::string_view)> receive;
    std::int64_t resume_from = 0;
};

enum class HttpFailure : std::uint8_t { None, Unreachable, Untrusted, Dropped, TimedOut, TooLarge };

struct HttpResponse {
    [[nodiscard]] bool ok() const { return failure == HttpFailure::None && status / 100 == 2; }
    // By its name in lower case; empty if there is none.
    [[nodiscard]] std::string header(const std::string& name) const;

    int status = 0;
    std::map<std::string, std::string> headers;
    std::string body;
    HttpFailure failure = HttpFailure::None;
    std::string failure_reason;
};

// Safe to share between threads. Making one costs nothing until its first request.
class HttpClient {
public:
    explicit HttpClient(Environment environment);
    ~HttpClient();

    // Throws only what `progress` or `receive` throws.
    [[nodiscard]] HttpResponse send(const HttpRequest& request, const Progress& progress);

private:
    class Channel;

    Environment environment_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Channel>> idle_;
};

// Scheme, host and port, without the parts that may hold a key. Nothing unless it is an http or https URL.
[[nodiscard]] std::optional<std::string> http_origin(const std::string& url);

// The wait that a Retry-After header asks for, in seconds or as a date.
[[nodiscard]] std::optional<Duration> parse_retry_after(const std::string& value);

}  // namespace browser_agent
