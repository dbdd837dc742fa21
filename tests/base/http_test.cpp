#include "base/net/http.h"

#include <doctest/doctest.h>

#include <atomic>
#include <thread>

#include "base/error.h"
#include "base/os/scratch_directory.h"
#include "base/os/subprocess.h"
#include "tests/support/certificate.h"
#include "tests/support/server.h"

namespace browser_agent::testing {
namespace {

Response echo(const Request& request) {
    return {request.method + " " + request.body, 200, {{"X-Port", std::to_string(request.client_port)}}};
}

HttpResponse fetch(const HttpRequest& request, Environment environment = {}) {
    return HttpClient(std::move(environment)).send(request, Progress(30s));
}

TEST_CASE("http: requests share one connection, and leave nothing behind for the next") {
    const Server server(echo);
    HttpClient http({});
    const auto first = http.send({.url = server.url(), .json_body = "{}"}, Progress(30s));
    const auto second = http.send({.url = server.url()}, Progress(30s));
    CHECK(first.body == "POST {}");
    CHECK(second.body == "GET ");
    CHECK_FALSE(first.header("x-port").empty());
    CHECK(first.header("x-port") == second.header("x-port"));
}

TEST_CASE("http: threads that share a client each get their own answer") {
    const Server server(echo);
    HttpClient http({});
    std::atomic<int> right = 0;
    std::vector<std::jthread> threads;
    for (int thread = 0; thread < 6; ++thread) {
        threads.emplace_back([&, body = std::to_string(thread)] {
            for (int round = 0; round < 10; ++round) {
                right += http.send({.url = server.url(), .json_body = body}, Progress(30s)).body == "POST " + body;
            }
        });
    }
    threads.clear();
    CHECK(right == 60);
}

TEST_CASE("http: a certificate must be trusted and name the host") {
    const ScratchDirectory folder(Environment::of_this_process().temporary_directory());
    const TlsFiles files = make_certificate(folder.path());
    const Server server(echo, files);
    CHECK(fetch({.url = server.url()}).failure == HttpFailure::Untrusted);
    for (const char* variable : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) {
        const Environment trusting{{{variable, files.certificate}}};
        CHECK(fetch({.url = server.url()}, trusting).ok());
        CHECK(fetch({.url = server.url("localhost")}, trusting).failure == HttpFailure::Untrusted);
    }
    std::filesystem::remove(files.key);  // The server has read it, and rehash fails on a file that is no certificate.
    REQUIRE(run_command({{"openssl", "rehash", folder.path()}}, "", 4096, Progress(30s)).status == 0);
    CHECK(fetch({.url = server.url()}, {{{"SSL_CERT_DIR", folder.path()}}}).ok());
}

TEST_CASE("http: the proxy variables apply unless the host is exempt or the route direct") {
    const Server server(echo);
    const Server proxy([](const Request&) { return Response{"proxied"}; });
    Environment environment{{{"http_proxy", proxy.url()}}};
    CHECK(fetch({.url = server.url()}, environment).body == "proxied");
    CHECK(fetch({.url = server.url(), .route = Route::Direct}, environment).body == "GET ");
    CHECK(fetch({.url = server.url()}, {{{"HTTPS_PROXY", proxy.url()}}}).body == "GET ");
    environment.variables["NO_PROXY"] = "127.0.0.1";
    CHECK(fetch({.url = server.url()}, environment).body == "GET ");
}

TEST_CASE("http: a request with headers follows no redirect") {
    const Server elsewhere(echo);
    const Server server([&](const Request&) { return Response{"", 307, {{"Location", elsewhere.url()}}}; });
    CHECK(fetch({.url = server.url(), .headers = {{"api-key", "secret"}}}).status == 307);
    CHECK(fetch({.url = server.url()}).body == "GET ");
}

TEST_CASE("http: a wait ends at a stop request, the deadline or the request's own limit") {
    std::stop_source stop;
    const Server server([&](const Request&) {
        stop.request_stop();
        return Response{.delay = 1h};
    });
    HttpClient http({});
    CHECK_THROWS_WITH((void)http.send({.url = server.url()}, Progress(1h, stop.get_token())), "Interrupted.");
    CHECK_THROWS_WITH((void)http.send({.url = server.url()}, Progress(50ms)), "The time allowed ran out.");
    CHECK(http.send({.url = server.url(), .timeout = 300ms}, Progress(1h)).failure == HttpFailure::TimedOut);
}

TEST_CASE("http: failures are told apart") {
    auto server = std::make_optional<Server>([](const Request& request) {
        return Response{.body = std::string(5000, 'x'), .drops_connection = request.path == "/drop"};
    });
    const auto url = server->url();
    CHECK(fetch({.url = url, .max_body_bytes = 4999}).failure == HttpFailure::TooLarge);
    CHECK(fetch({.url = url + "/drop"}).failure == HttpFailure::Dropped);
    const auto refuse = [](std::string_view) { throw Error(Code::FileSystem, "Disk full."); };
    CHECK_THROWS_WITH(fetch({.url = url, .receive = refuse}), "Disk full.");
    server.reset();
    CHECK(fetch({.url = url}).failure == HttpFailure::Unreachable);
}

TEST_CASE("http: origins and Retry-After") {
    CHECK(http_origin("https://ann:secret@example.com:8443/v1?key=secret") == "https://example.com:8443");
    CHECK_FALSE(http_origin("file:///etc/hosts"));
    CHECK_FALSE(http_origin("example.com/v1"));
    CHECK(parse_retry_after("1.5") == 1500ms);
    CHECK(parse_retry_after("Wed, 21 Oct 2015 07:28:00 GMT") == 0ms);
    CHECK(parse_retry_after("Fri, 01 Jan 2100 00:00:00 GMT") > 24h);
    CHECK_FALSE(parse_retry_after(""));
}

}  // namespace
}  // namespace browser_agent::testing
