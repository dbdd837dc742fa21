#include "base/net/http.h"

#include <curl/curl.h>

#include <array>
#include <ctime>

#include "base/error.h"
#include "base/net/url.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr long connect_seconds = 5;
constexpr long stall_seconds = 60;
constexpr long max_redirects = 5;
// Before 8.3, libcurl has no limit of its own.
constexpr std::size_t max_header_bytes = std::size_t{256} << 10;

struct Transfer {
    const HttpRequest& request;
    CURL* easy;
    HttpResponse response;
    std::exception_ptr thrown;  // Exceptions must not cross libcurl's frames.
    std::size_t header_bytes = 0;
};

int status_of(CURL* easy) {
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    return static_cast<int>(status);
}

std::size_t take_body(char* bytes, std::size_t, std::size_t count, void* context) {
    auto& transfer = *static_cast<Transfer*>(context);
    try {
        if (transfer.request.receive && status_of(transfer.easy) / 100 == 2) {
            transfer.request.receive({bytes, count});
            return count;
        }
        if (transfer.response.body.size() + count > transfer.request.max_body_bytes) return 0;
        transfer.response.body.append(bytes, count);
        return count;
    } catch (...) {
        transfer.thrown = std::current_exception();
        return 0;
    }
}

std::size_t take_header(char* bytes, std::size_t, std::size_t count, void* context) {
    auto& transfer = *static_cast<Transfer*>(context);
    transfer.header_bytes += count;
    if (transfer.header_bytes > max_header_bytes) return 0;
    auto& headers = transfer.response.headers;
    const std::string_view line(bytes, count);
    if (line.starts_with("HTTP/")) {
        headers.clear();  // Those of a redirect or a proxy's tunnel.
    } else if (const auto colon = line.find(':'); colon != std::string_view::npos) {
        headers[ascii_lower(line.substr(0, colon))] = trim(line.substr(colon + 1));
    }
    return count;
}

std::string first_set(const Environment& environment, std::initializer_list<std::string_view> names) {
    for (const auto name : names) {
        if (auto value = environment.get(name)) return *value;
    }
    return {};
}

// Both options are always set: left alone, libcurl would read the process's own variables.
void set_proxy(CURL* easy, const HttpRequest& request, const Environment& environment) {
    const auto proxy = scheme_of(request.url) == "https"
                           ? first_set(environment, {"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"})
                           : first_set(environment, {"http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"});
    curl_easy_setopt(easy, CURLOPT_PROXY, request.route == Route::Direct ? "" : proxy.c_str());
    curl_easy_setopt(easy, CURLOPT_NOPROXY, first_set(environment, {"no_proxy", "NO_PROXY"}).c_str());
}

void set_authorities(CURL* easy, const Environment& environment) {
    if (const auto file = first_set(environment, {"CURL_CA_BUNDLE", "SSL_CERT_FILE"}); !file.empty()) {
        curl_easy_setopt(easy, CURLOPT_CAINFO, file.c_str());
        curl_easy_setopt(easy, CURLOPT_PROXY_CAINFO, file.c_str());
    }
    if (const auto folder = environment.get("SSL_CERT_DIR")) {
        curl_easy_setopt(easy, CURLOPT_CAPATH, folder->c_str());
        curl_easy_setopt(easy, CURLOPT_PROXY_CAPATH, folder->c_str());
    }
}

void set_request(CURL* easy, const HttpRequest& request) {
    curl_easy_setopt(easy, CURLOPT_URL, request.url.c_str());
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "browser-agent");
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, connect_seconds);
    if (request.timeout) curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, std::max<long>(1, request.timeout->count()));
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);  // Else a stop request waits for a slow name lookup.
    if (request.json_body) {
        curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.json_body->size()));
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, request.json_body->data());
    } else if (request.headers.empty()) {
        curl_easy_setopt(easy, CURLOPT_FOLLOWLOCATION, 1L);
        curl_easy_setopt(easy, CURLOPT_MAXREDIRS, max_redirects);
    }
    if (request.receive) {
        curl_easy_setopt(easy, CURLOPT_RESUME_FROM_LARGE, static_cast<curl_off_t>(request.resume_from));
        curl_easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
        curl_easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, stall_seconds);
    } else {
        curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
    }
}

curl_slist* header_list(const HttpRequest& request) {
    curl_slist* list = curl_slist_append(nullptr, "Expect:");  // Saves a round trip before a large body.
    if (request.json_body) list = curl_slist_append(list, "Content-Type: application/json");
    for (const auto& [name, value] : request.headers) {
        list = curl_slist_append(list, fmt::format("{}: {}", name, value).c_str());
    }
    return list;
}

HttpFailure failure_of(CURLcode code, CURL* easy) {
    switch (code) {
        case CURLE_OK: return HttpFailure::None;
        case CURLE_URL_MALFORMAT:
        case CURLE_UNSUPPORTED_PROTOCOL:
        case CURLE_COULDNT_RESOLVE_PROXY:
        case CURLE_COULDNT_RESOLVE_HOST:
        case CURLE_COULDNT_CONNECT:
        case CURLE_SSL_CONNECT_ERROR: return HttpFailure::Unreachable;
        case CURLE_PEER_FAILED_VERIFICATION:
        case CURLE_SSL_CACERT_BADFILE: return HttpFailure::Untrusted;
        case CURLE_WRITE_ERROR: return HttpFailure::TooLarge;
        case CURLE_OPERATION_TIMEDOUT: {
            long bytes_sent = 0;
            curl_easy_getinfo(easy, CURLINFO_REQUEST_SIZE, &bytes_sent);
            return bytes_sent == 0 ? HttpFailure::Unreachable : HttpFailure::TimedOut;
        }
        default: return HttpFailure::Dropped;
    }
}

std::string excess_of(const Transfer& transfer) {
    if (transfer.header_bytes > max_header_bytes) return fmt::format("over {} KiB of headers", max_header_bytes >> 10);
    return fmt::format("an answer of over {:g} MiB", static_cast<double>(transfer.request.max_body_bytes) / (1 << 20));
}

}  // namespace

// Carries one request at a time. The multi handle holds the open connections, and lets another thread end a wait.
class HttpClient::Channel {
public:
    Channel() {
        if (!multi_ || !easy_) throw Error(Code::ResourceLimit, "Cannot start libcurl.");
    }
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel() {
        curl_easy_cleanup(easy_);
        curl_multi_cleanup(multi_);
    }

    HttpResponse send(const HttpRequest& request, const Environment& environment, const Progress& progress) {
        Transfer transfer{request, easy_};
        std::array<char, CURL_ERROR_SIZE> reason{};
        const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(header_list(request), curl_slist_free_all);
        set_request(easy_, request);
        set_proxy(easy_, request, environment);
        set_authorities(easy_, environment);
        curl_easy_setopt(easy_, CURLOPT_HTTPHEADER, headers.get());
        curl_easy_setopt(easy_, CURLOPT_ERRORBUFFER, reason.data());
        curl_easy_setopt(easy_, CURLOPT_WRITEFUNCTION, take_body);
        curl_easy_setopt(easy_, CURLOPT_WRITEDATA, &transfer);
        curl_easy_setopt(easy_, CURLOPT_HEADERFUNCTION, take_header);
        curl_easy_setopt(easy_, CURLOPT_HEADERDATA, &transfer);

        const auto code = perform(progress);
        HttpResponse& response = transfer.response;
        response.status = status_of(easy_);
        response.failure = failure_of(code, easy_);
        if (code != CURLE_OK) response.failure_reason = reason[0] != 0 ? reason.data() : curl_easy_strerror(code);
        if (response.failure == HttpFailure::TooLarge) response.failure_reason = excess_of(transfer);
        curl_easy_reset(easy_);  // The options point into this frame.
        if (transfer.thrown) std::rethrow_exception(transfer.thrown);
        if (code == CURLE_ABORTED_BY_CALLBACK) progress.check();
        return std::move(response);
    }

private:
    CURLcode perform(const Progress& progress) {
        const std::stop_callback wake(progress.stop_token(), [this] { curl_multi_wakeup(multi_); });
        curl_multi_add_handle(multi_, easy_);
        CURLcode code = CURLE_ABORTED_BY_CALLBACK;
        while (!progress.stop_token().stop_requested() && !progress.expired()) {
            int count = 0;
            curl_multi_perform(multi_, &count);
            if (const CURLMsg* done = curl_multi_info_read(multi_, &count)) {
                code = done->data.result;
                break;
            }
            const auto wait = std::min<Duration>(progress.remaining(), 1s);
            curl_multi_poll(multi_, nullptr, 0, static_cast<int>(wait.count()), nullptr);
        }
        curl_multi_remove_handle(multi_, easy_);
        return code;
    }

    CURL* easy_ = curl_easy_init();
    CURLM* multi_ = curl_multi_init();
};

HttpClient::HttpClient(Environment environment) : environment_(std::move(environment)) {}

HttpClient::~HttpClient() = default;

HttpResponse HttpClient::send(const HttpRequest& request, const Progress& progress) {
    // Before libcurl 7.84, two threads must not initialise it at once.
    [[maybe_unused]] static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
    std::unique_lock lock(mutex_);
    if (idle_.empty()) idle_.push_back(std::make_unique<Channel>());
    auto channel = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    HttpResponse response = channel->send(request, environment_, progress);
    lock.lock();
    idle_.push_back(std::move(channel));
    return response;
}

std::string HttpResponse::header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
}

std::optional<std::string> http_origin(const std::string& url) {
    const auto parsed = Url::parse(url);
    if (!parsed || (scheme_of(url) != "http" && scheme_of(url) != "https")) return std::nullopt;
    return parsed->origin();
}

std::optional<Duration> parse_retry_after(const std::string& value) {
    constexpr double year = 365 * 24 * 3600;
    auto seconds = parse_number(value);
    if (!seconds) {
        const std::time_t date = curl_getdate(value.c_str(), nullptr);
        if (date < 0) return std::nullopt;
        seconds = std::difftime(date, std::time(nullptr));
    }
    return Duration(static_cast<Duration::rep>(std::clamp(*seconds, 0.0, year) * 1000));
}

}  // namespace browser_agent
