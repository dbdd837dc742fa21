#include "cdp/launch/attach.h"

#include <curl/curl.h>

#include <algorithm>
#include <array>
#include <functional>
#include <optional>

#include "base/error.h"
#include "base/net/http.h"
#include "base/os/files.h"
#include "base/text.h"
#include "cdp/launch/locations.h"
#include "cdp/transport/websocket.h"

namespace browser_agent {
namespace {

constexpr Duration discovery_limit = 60s;
constexpr std::string_view port_file = "DevToolsActivePort";

constexpr std::array profiles_in_home{"snap/chromium/common/chromium",
                                      ".var/app/com.google.Chrome/config/google-chrome",
                                      ".var/app/org.chromium.Chromium/config/chromium"};

bool is_this_machine(const std::string& host) {
    return is_loopback(host) || host == "0.0.0.0";
}

std::string query_of(const std::string& path) {
    return path.substr(std::min(path.find('?'), path.size()));
}

// A user and password in the URL become a header.
std::optional<WebSocketAddress> parse_address(const std::string& url) {
    const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> handle(curl_url(), curl_url_cleanup);
    const auto server = Url::parse(url);
    if (!server || !is_web_scheme(server->scheme) ||
        curl_url_set(handle.get(), CURLUPART_URL, url.c_str(), CURLU_NON_SUPPORT_SCHEME) != CURLUE_OK) {
        return std::nullopt;
    }
    const auto part = [&](CURLUPart which, unsigned flags = 0) {
        char* text = nullptr;
        curl_url_get(handle.get(), which, &text, flags);
        const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
        return std::string(text == nullptr ? "" : text);
    };
    WebSocketAddress address{*server, part(CURLUPART_PATH)};
    if (const std::string query = part(CURLUPART_QUERY); !query.empty()) address.path += "?" + query;
    if (const std::string user = part(CURLUPART_USER, CURLU_URLDECODE); !user.empty()) {
        address.headers["Authorization"] = "Basic " + to_base64(user + ":" + part(CURLUPART_PASSWORD, CURLU_URLDECODE));
    }
    return address;
}

// Asks an http or https address where its WebSocket is.
WebSocketAddress discover(const WebSocketAddress& given, const Environment& environment, const Progress& progress) {
    std::string folder = given.path.substr(0, given.path.find('?'));
    if (folder.ends_with('/')) folder.pop_back();
    if (!folder.ends_with("/json/version")) folder += "/json/version";
    const HttpRequest request{.url = given.server.origin() + folder + query_of(given.path),
                              .headers = given.headers,
                              .route = Route::Direct,
                              .timeout = discovery_limit};
    const HttpResponse response = HttpClient(environment).send(request, progress);
    if (response.failure != HttpFailure::None) throw Error(Code::BrowserUnavailable, "{}", response.failure_reason);
    if (!response.ok()) throw Error(Code::BrowserUnavailable, "it answered with HTTP status {}", response.status);
    auto found = parse_address(text_at(parse_json(response.body).value_or(nullptr), "webSocketDebuggerUrl"));
    if (!found) throw Error(Code::BrowserUnavailable, "what answers there is no browser");

    // The tokens are for the given host alone.
    const bool is_same_host = found->server.host == given.server.host;
    if (!is_same_host && !is_this_machine(found->server.host)) return *found;
    // A browser in a container or behind a TLS proxy names itself as it is seen from inside.
    if (!is_same_host || (given.server.is_secure() && !found->server.is_secure())) {
        found->server = {given.server.is_secure() ? "wss" : "ws", given.server.host, given.server.port};
    }
    if (query_of(found->path).empty()) found->path += query_of(given.path);
    found->headers.insert(given.headers.begin(), given.headers.end());
    return *found;
}

// The newest first.
std::vector<fs::path> port_files(const Options& options, const Environment& environment) {
    std::vector<fs::path> files;
    if (options.user_data_dir.empty()) {
        const fs::path home = environment.get("HOME").value_or("/");
        for (const auto& browser : browser_locations(environment)) files.push_back(browser.user_data_dir / port_file);
        for (const char* profile : profiles_in_home) files.push_back(home / profile / port_file);
    } else {
        files.push_back(fs::path(options.user_data_dir) / port_file);
    }
    std::error_code ignored;
    std::erase_if(files, [&](const fs::path& file) { return !fs::is_regular_file(file, ignored); });
    std::ranges::sort(files, std::greater(), [&](const fs::path& file) { return fs::last_write_time(file, ignored); });
    return files;
}

std::unique_ptr<Transport> reach_by_port_file(const Options& options, const Environment& environment,
                                              const Progress& progress) {
    std::string failures;
    for (const fs::path& file : port_files(options, environment)) {
        try {
            const auto lines = split(read_text_file(file), "\n");
            const bool is_whole = lines.size() >= 2 && parse_number(lines[0]) && lines[1].starts_with('/');
            const auto address = is_whole ? parse_address("ws://127.0.0.1:" + lines[0] + lines[1]) : std::nullopt;
            if (!address) throw Error(Code::BadInput, "it is damaged");
            return connect_websocket(*address, environment, progress);
        } catch (const Error& error) {
            progress.check();
            failures += fmt::format("\n{} leads to none: {}.", file.string(), error.what());
        }
    }
    throw Error(Code::BrowserUnavailable,
                "Found no running browser that allows debugging.{}\nAllow it at chrome://inspect/#remote-debugging, or "
                "start the browser with --remote-debugging-port=0 --user-data-dir=FOLDER and give the same "
                "--user-data-dir here.",
                failures);
}

}  // namespace

std::unique_ptr<Transport> reach_browser(const Options& options, const Environment& environment,
                                         const Progress& progress) {
    if (options.cdp_url == "auto") return reach_by_port_file(options, environment, progress);
    auto address = parse_address(options.cdp_url);
    if (!address) throw Error(Code::BadInput, "cdpUrl is no http, https, ws or wss address.");
    for (const std::string& header : options.cdp_headers) {
        const auto colon = header.find(':');
        address->headers[header.substr(0, colon)] = trim(header.substr(colon + 1));
    }
    try {
        const bool is_websocket = address->server.scheme.starts_with("ws");
        return connect_websocket(is_websocket ? *address : discover(*address, environment, progress), environment,
                                 progress);
    } catch (const Error& error) {
        if (error.code() != Code::BrowserUnavailable) throw;
        throw Error(
            Code::BrowserUnavailable, "Cannot reach the browser at {}: {}.\n{}", address->server.origin(), error.what(),
            is_remote(options) ? "Check --cdp-url and --cdp-header."
                               : "Start it with --remote-debugging-port and a --user-data-dir of its own, "
                                 "since Chrome ignores the port on its default profile. Or try --cdp-url auto.");
    }
}

bool is_remote(const Options& options) {
    const auto server = Url::parse(options.cdp_url);
    return server && !is_this_machine(server->host);
}

std::vector<std::string> attachment_warnings(const Options& options) {
    const bool is_extension = backend_of(options) == BackendKind::Extension;
    const std::string_view way = is_extension ? "the extension" : "cdpUrl";
    std::vector<std::string> ignored;
    const auto ignore_if = [&](bool is_given, const char* name) {
        if (is_given) ignored.emplace_back(name);
    };
    ignore_if(!options.browser_path.empty(), "browserPath");
    ignore_if(!options.browser_args.empty(), "browserArgs");
    ignore_if(!options.headless, "headless");
    ignore_if(!options.user_data_dir.empty() && options.cdp_url != "auto" && !is_extension, "userDataDir");
    ignore_if(options.identity.ignore_https_errors && is_extension, "ignoreHTTPSErrors");
    ignore_if(options.identity.stealth, "stealth");
    ignore_if(options.identity.proxy.has_value(), "proxy");

    std::vector<std::string> warnings;
    if (!ignored.empty()) {
        warnings.push_back(fmt::format("With {} the browser is already running, so these options do not apply: {}.",
                                       way, join(ignored, ", ")));
    }
    if (options.domain_rules.has_lists()) {
        warnings.push_back(
            fmt::format("With {} the domain lists cannot stop WebSockets, prefetches, what shared workers and service "
                        "workers request, or some last requests of a page that goes away.",
                        way));
    }
    if (options.identity.geolocation && options.storage_state.empty()) {
        warnings.push_back(
            fmt::format("With {}, geolocation reaches only the sites that may already know your location.", way));
    }
    if (is_remote(options) && !options.uploads.empty()) {
        warnings.emplace_back("The browser is on another machine, where it cannot read the files of `uploads`.");
    }
    return warnings;
}

}  // namespace browser_agent
