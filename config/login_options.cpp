#include "config/login_options.h"

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/url.h"
#include "config/option_values.h"

namespace browser_agent {
namespace {

using namespace option_values;

// Neither reader repeats the value, which may hold a token.
std::string read_cdp_url(const Json& value) {
    std::string url(trim(value.is_string() ? value.get<std::string>() : "?"));
    if (ascii_lower(url) == "auto") return "auto";
    const auto server = Url::parse(url);
    if (url.empty() || (server && is_web_scheme(server->scheme))) return url;
    throw Error(Code::BadInput, "must be auto, or an http, https, ws or wss address such as http://127.0.0.1:9222.");
}

std::vector<std::string> read_headers(const Json& value) {
    std::vector<std::string> headers;
    for (const auto& [name, entry] : value.items()) {
        const std::string header =
            (value.is_object() ? name + ": " : "") + (entry.is_string() ? read_text(entry) : "\n");
        const auto name_end = std::ranges::find_if_not(
            header, [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; });
        if (name_end == header.begin() || name_end == header.end() || *name_end != ':' ||
            std::ranges::any_of(header, [](unsigned char c) { return c < ' '; })) {
            throw Error(Code::BadInput, R"(must look like "Name: value", on one line.)");
        }
        headers.push_back(header);
    }
    return headers;
}

}  // namespace

OptionGroup login_options() {
    return {
        "Logins",
        {{"storageState", text(&Options::storage_state, "FILE"),
          "Start signed in: a storage state of this program or Playwright, cookies.txt, or a cookie editor's JSON."},
         {"saveStorageState", text(&Options::save_storage_state, "FILE"),
          "Save the cookies and the sites' storage at the end, however the run ends."},
         {"userDataDir", text(&Options::user_data_dir, "PATH"),
          "A folder that keeps the browser's whole profile from run to run."},
         {"cdpUrl", custom(&Options::cdp_url, "URL|auto", read_cdp_url),
          "Work in a browser that is already running. `auto` finds one on this machine."},
         {"cdpHeaders", custom(&Options::cdp_headers, "'NAME: VALUE'", read_headers, "", FlagForm::Repeated),
          "Headers for `cdpUrl`, such as a hosted browser's key.", "cdp-header"}}};
}

}  // namespace browser_agent
