#include "cli/report/page.h"

#include <fmt/format.h>
#include <sodium.h>

#include <array>
#include <string_view>

#include "base/json.h"
#include "base/text.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view report_html;
extern const std::string_view report_css;
extern const std::string_view report_js;
}  // namespace embedded

namespace {

std::string digest_of(std::string_view source) {
    std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
    crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(source.data()), source.size());
    return to_base64(std::string(digest.begin(), digest.end()));
}

// The second line of defence: the browser runs only our own script and style, and fetches nothing.
std::string policy() {
    return fmt::format(
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; media-src blob:; "
        "style-src 'sha256-{}'; script-src 'sha256-{}'",
        digest_of(embedded::report_css), digest_of(embedded::report_js));
}

// Without a "<", nothing in the data can end its element or open a comment.
std::string inert_json(const Json& value) {
    return replace_all(to_text(value), "<", "\\u003c");
}

void fill(std::string& page, std::string_view slot, const std::string& markup) {
    page.replace(page.find(slot), slot.size(), markup);
}

}  // namespace

std::string report_page(const Json& story) {
    std::string page(embedded::report_html);
    fill(page, "<!-- policy -->",
         fmt::format(R"(<meta http-equiv="Content-Security-Policy" content="{}" />)", policy()));
    fill(page, "<!-- style -->", fmt::format("<style>{}</style>", embedded::report_css));
    fill(page, "<!-- script -->", fmt::format("<script>{}</script>", embedded::report_js));
    fill(page, "<!-- story -->",
         fmt::format(R"(<script id="story" type="application/json">{}</script>)", inert_json(story)));
    return page;
}

}  // namespace browser_agent
