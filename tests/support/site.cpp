#include "tests/support/site.h"

namespace browser_agent::testing {
namespace {

// The request is synchronous, so a hit is in by the time that the event's handler returns.
constexpr std::string_view preamble = R"(<!doctype html><meta charset="utf-8"><title>Test</title>
<link rel="icon" href="data:,"><script>
const $ = (selector) => document.querySelector(selector);
const hit = (value) => {
  const request = new XMLHttpRequest();
  request.open("POST", "/hit", false);
  request.send(JSON.stringify(value ?? null));
};
window.hit = hit;
</script>)";

}  // namespace

Site::Site() : server_([this](const Request& request) { return answer(request); }) {}

void Site::page(const std::string& path, const std::string& html, Duration delay) {
    file(path, {.body = std::string(preamble) + html, .delay = delay});
}

void Site::file(const std::string& path, const Response& response) {
    route(path, [response](const Request&) { return response; });
}

void Site::redirect(const std::string& path, const std::string& to) {
    file(path, {.status = 302, .headers = {{"Location", to}}});
}

void Site::route(const std::string& path, std::function<Response(const Request&)> answer) {
    const std::scoped_lock lock(mutex_);
    routes_[path] = std::move(answer);
}

std::string Site::hits() const {
    const std::scoped_lock lock(mutex_);
    return to_text(hits_);
}

std::vector<Request> Site::visits(const std::string& path) const {
    const std::scoped_lock lock(mutex_);
    std::vector<Request> found = requests_;
    std::erase_if(found, [&](const Request& request) { return request.path != path; });
    return found;
}

Response Site::answer(const Request& request) {
    std::unique_lock lock(mutex_);
    if (request.path == "/hit") {
        hits_.push_back(parse_json(request.body).value_or(request.body));
        return {};
    }
    requests_.push_back(request);
    const auto route = routes_.find(request.path);
    if (route == routes_.end()) return {.body = "Not found", .status = 404};
    const auto answer = route->second;
    lock.unlock();
    return answer(request);
}

}  // namespace browser_agent::testing
