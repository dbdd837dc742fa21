// Reaches an origin's storage through an empty page that we supply, so that the site gets no request.
#pragma once

#include <string>
#include <string_view>

#include "cdp/protocol/connection.h"

namespace browser_agent {

// Takes over a page that is no tab yet, and resumes it. Each call throws what went wrong, in words for a warning.
class BlankVisitor {
public:
    BlankVisitor(Connection& connection, std::string session);

    // Calls a function of page/origin_storage.js at the origin.
    Json call_at(const std::string& origin, std::string_view function, const Json& argument, const Progress& progress);
    // Leaves the page blank, with no history, and its requests to the network again.
    void leave(const Progress& progress);

private:
    void apply(const BrowserEvent& event);
    void go_to(const std::string& url, const Progress& progress);
    Json call(std::string_view method, Json params, const Progress& progress);

    Connection& connection_;
    std::string session_;
    std::string wanted_url_;  // Under the connection's lock.
    Cleanup subscription_;
};

}  // namespace browser_agent
