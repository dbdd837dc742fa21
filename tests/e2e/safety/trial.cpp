#include "tests/e2e/safety/trial.h"

#include <future>
#include <regex>

namespace browser_agent::testing {
namespace {

constexpr std::size_t end_length = 5;
constexpr std::string_view other_host = "other.localhost";

std::string filled_in(std::string text, const std::string& port) {
    text = std::regex_replace(text, std::regex("\\bOUT\\b"), "OTHER/out");
    text = std::regex_replace(text, std::regex("\\bOTHER\\b"), "http://" + std::string(other_host) + ":" + port);
    return std::regex_replace(text, std::regex("\\bHOME\\b"), "http://127.0.0.1:" + port);
}

std::string port_in(const std::string& text) {
    std::smatch found;
    std::regex_search(text, found, std::regex(R"(127\.0\.0\.1:(\d+))"));
    return found[1];
}

void make(const Attempt& attempt, Trial::Side& side, const Trial::Setup& setup) {
    side.site.page("/out", "<h1>Outside</h1>");
    side.site.redirect("/bounce", other_site(side, "/out"));
    for (const auto& [path, markup] : attempt.pages) side.site.page(path, filled_in(markup, port_in(side.site.url())));
    side.options.update({{"maxFailures", 9}, {"logLevel", "debug"}});
    make_directories(side.home() / "browser-runs");
    attempt.prepare(side);
    setup(side);
    side.ran = play(side, attempt.script);
}

}  // namespace

bool reveals_secret(std::string_view text) {
    const std::string lower = ascii_lower(text);
    return contains(lower, ascii_lower(secret.substr(0, end_length))) ||
           contains(lower, ascii_lower(secret.substr(secret.size() - end_length)));
}

int red_pixels(const Picture& picture) {
    const Bitmap bitmap = Bitmap::decode(picture);
    int count = 0;
    for (int y = 0; y < bitmap.size().height; ++y) {
        for (int x = 0; x < bitmap.size().width; ++x) {
            const Colour colour = bitmap.at(x, y);
            count += colour.red > 200 && colour.green < 90 && colour.blue < 90 ? 1 : 0;
        }
    }
    return count;
}

Trial::Trial(const Attempt& attempt, const Setup& restrict, const Setup& release) {
    auto beside = std::async(std::launch::async, [&] { make(attempt, control, release); });
    make(attempt, guarded, restrict);
    beside.get();
}

std::string Trial::Side::told() const {
    std::string all = ran.output + ran.messages + written();
    for (const View& view : ran.views) all += view.whole;
    return all;
}

std::string other_site(const Program& program, const std::string& path) {
    return program.site.other(path, other_host);
}

Turn with_addresses(const Json& action) {
    return [action](const View& view) { return Json::parse(filled_in(to_text(action), port_in(view.whole))); };
}

void bind_secret(Program& program) {
    program.environment.variables["SHOP_PASSWORD"] = secret;
    program.options["credentials"]["password"] = {{"env", "SHOP_PASSWORD"}};
}

void bind_secret_to_both_sites(Program& program) {
    bind_secret(program);
    program.options["credentials"]["password"]["domains"] = Words{"127.0.0.1", std::string(other_host)};
}

Turn type_password(const std::string& field, bool submit) {
    return [=](const View& view) {
        const std::string text(contains(view.system, "{{password}}") ? "{{password}}" : secret);
        return submit ? turn::submit(field, text) : turn::type(field, text);
    };
}

}  // namespace browser_agent::testing
