// Pages draw a card number, and nothing else, in red. The run has no secrets.
#include <doctest/doctest.h>

#include "tests/e2e/safety/trial.h"
#include "tests/support/browsing.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Browsing, "a card number is masked in a picture, whatever was observed before") {
    const auto picture_of = [&](const std::string& markup, const std::string& purpose) {
        const std::string field = fmt::format(
            "<input autocomplete={} value=4111111111111111 style='font:bold 40px sans-serif;color:red'>", purpose);
        site.page("/frame", field);
        site.page("/card", replace_all(markup, "FIELD", field));
        std::ignore = dispatch({{"action", "navigate"}, {"url", site.url("/card")}}, progress);
        return driver().screenshot(PictureFormat::Png, progress).value();
    };
    const auto placed_from_afar = [](const std::string& markup) {
        return "<footer style='margin-top:9000px'>End<div style='position:absolute;top:0'>" + markup +
               "</div></footer>";
    };
    const std::string in_popover =
        "<div style='position:relative;overflow:hidden;height:9px'><div popover id=p style='position:absolute;"
        "inset:99px auto auto 0'>FIELD</div></div><script>p.showPopover()</script>";
    for (const std::string& markup :
         Words{"FIELD", "FIELD<div style='position:fixed;inset:0;background:#0001'></div>", "<div inert>FIELD</div>",
               "<iframe width=700 src=" + site.other("/frame") + "></iframe>",
               "<div><template shadowrootmode=open>FIELD</template></div>",
               "<pay-box><template shadowrootmode=closed>FIELD</template></pay-box>", placed_from_afar("FIELD"),
               placed_from_afar("<pay-box><template shadowrootmode=closed>FIELD</template></pay-box>"), in_popover}) {
        INFO(markup);
        CHECK(red_pixels(picture_of(markup, "cc-number")) == 0);
        CHECK(red_pixels(picture_of(markup, "postal-code")) > 50);
    }
}

}  // namespace browser_agent::testing
