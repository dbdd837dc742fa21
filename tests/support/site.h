// The web site that a test gives to the browser. Its pages call hit(value) to report what really happened.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "base/json.h"
#include "tests/support/server.h"

namespace browser_agent::testing {

class Site {
public:
    Site();

    // The markup follows a doctype and a script that defines hit(value) and $(selector).
    void page(const std::string& path, const std::string& html, Duration delay = 0ms);
    void file(const std::string& path, const Response& response);
    void redirect(const std::string& path, const std::string& to);
    void route(const std::string& path, std::function<Response(const Request&)> answer);

    [[nodiscard]] std::string url(const std::string& path = "/") const { return server_.url() + path; }
    // The same server as another site, whose frames run in another process.
    [[nodiscard]] std::string other(const std::string& path = "/", std::string_view host = "localhost") const {
        return server_.url(host) + path;
    }

    // As compact JSON, such as R"([1,"two"])".
    [[nodiscard]] std::string hits() const;
    [[nodiscard]] std::vector<Request> visits(const std::string& path) const;

private:
    Response answer(const Request& request);

    mutable std::mutex mutex_;
    std::map<std::string, std::function<Response(const Request&)>> routes_;
    std::vector<Request> requests_;
    Json hits_ = Json::array();
    Server server_;
};

}  // namespace browser_agent::testing
