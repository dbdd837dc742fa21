#include "cli/report/page.h"

#include <fmt/format.h>

#include <string_view>

#include "base/json.h"
#include "base/text.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view report_html;
extern const std::string_view report_css;
extern const std::string_view report_js;
extern const std::string_view batch_report_css;
extern const std::string_view batch_report_js;
}  // namespace embedded

namespace {

struct Design {
    std::string_view style;
    std::string_view script;
    std::string_view picture_sources;
};

std::string digest_of(std::string_view source) {
    return to_base64(sha256(source));
}

// The second line of defence: the browser runs only our own script and style, and asks no other site for anything.
std::string policy(const Design& design) {
    return fmt::format(
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src {}; media-src blob:; "
        "style-src 'sha256-{}'; script-src 'sha256-{}'",
        design.picture_sources, digest_of(design.style), digest_of(design.script));
}

// Without a "<", nothing in the data can end its element or open a comment.
std::string inert_json(const Json& value) {
    return replace_all(to_text(value), "<", "\\u003c");
}

void fill(std::string& page, std::string_view slot, const std::string& markup) {
    page.replace(page.find(slot), slot.size(), markup);
}

std::string page_of(const Design& design, const Json& story) {
    std::string page(embedded::report_html);
    fill(page, "<!-- policy -->",
         fmt::format(R"(<meta http-equiv="Content-Security-Policy" content="{}" />)", policy(design)));
    fill(page, "<!-- style -->", fmt::format("<style>{}</style>", design.style));
    fill(page, "<!-- script -->", fmt::format("<script>{}</script>", design.script));
    fill(page, "<!-- story -->",
         fmt::format(R"(<script id="story" type="application/json">{}</script>)", inert_json(story)));
    return page;
}

}  // namespace

std::string report_page(const Json& story) {
    return page_of({embedded::report_css, embedded::report_js, "data:"}, story);
}

// The pictures that a large batch's page has no room for are shown from the runs' folders.
std::string batch_report_page(const Json& story) {
    return page_of({embedded::batch_report_css, embedded::batch_report_js, "data: file: 'self'"}, story);
}

}  // namespace browser_agent
