#include "agent/batch/queue/redis_address.h"

#include <curl/curl.h>

#include <memory>

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {

RedisAddress RedisAddress::parse(const std::string& url) {
    const std::unique_ptr<CURLU, decltype(&::curl_url_cleanup)> handle(curl_url(), curl_url_cleanup);
    const bool is_url = curl_url_set(handle.get(), CURLUPART_URL, url.c_str(), CURLU_NON_SUPPORT_SCHEME) == CURLUE_OK;
    const auto part = [&](CURLUPart which, unsigned flags = CURLU_URLDECODE) {
        char* text = nullptr;
        if (!is_url || curl_url_get(handle.get(), which, &text, flags) != CURLUE_OK) return std::string();
        const std::unique_ptr<char, decltype(&::curl_free)> owner(text, curl_free);
        return std::string(text);
    };
    const std::string scheme = part(CURLUPART_SCHEME, 0);
    const std::string port = part(CURLUPART_PORT, 0);
    const std::string path = part(CURLUPART_PATH);
    RedisAddress address{.uses_tls = scheme == "rediss" || scheme == "valkeys",
                         .host = part(CURLUPART_HOST),
                         .user = part(CURLUPART_USER),
                         .password = part(CURLUPART_PASSWORD)};
    // A password with /, ? or # in it would otherwise be cut there, and its start be shown as the host or port.
    const bool has_only_database = path.size() < 8 && path.find_first_not_of("0123456789", 1) == std::string::npos &&
                                   url.find_first_of("?#") == std::string::npos;
    if (!(address.uses_tls || scheme == "redis" || scheme == "valkey") || address.host.empty() || !has_only_database) {
        throw Error(Code::BadInput,
                    "--queue must have the form redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for "
                    "TLS. Percent-encode a password's punctuation, or put the password in REDISCLI_AUTH.");
    }
    if (address.host.starts_with('[')) address.host = address.host.substr(1, address.host.size() - 2);
    if (!port.empty()) address.port = std::stoi(port);
    if (path.size() > 1) address.database = std::stoi(path.substr(1));
    return address;
}

std::string RedisAddress::shown() const {
    return fmt::format("{}://{}:{}{}", uses_tls ? "rediss" : "redis", contains(host, ":") ? "[" + host + "]" : host,
                       port, database == 0 ? "" : fmt::format("/{}", database));
}

}  // namespace browser_agent
