// Tables of small pages that must all be seen in the same way.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "base/json.h"
#include "tests/support/browsing.h"

namespace browser_agent::testing {

struct PageCase {
    std::string about;
    std::string html;
};

class Seeing : public Browsing {
public:
    // "Target" is listed once, and a click at its point makes the page call hit(1) and nothing else.
    void check_target_takes_click() {
        INFO(text());
        const auto found = controls("Target");
        const bool is_in_view_once = found.size() == 1 && found.front().point;
        CHECK(is_in_view_once);
        if (!is_in_view_once) return;
        Json expected = Json::parse(site.hits());
        expected.push_back(1);
        const ViewPoint point = found.front().point.value_or(ViewPoint{});
        CHECK(code_of(act({{"action", "click"}, {"x", point.x}, {"y", point.y}})) == "ok");
        CHECK(site.hits() == to_text(expected));
    }

    void check_targets_take_clicks(const std::vector<PageCase>& cases) {
        for_each_page(cases, [&] { check_target_takes_click(); });
    }

    template <typename Check>
    void for_each_page(const std::vector<PageCase>& cases, Check check) {
        for (const PageCase& page : cases) {
            INFO(page.about);
            open(page.html);
            INFO(text());
            check();
        }
    }

    // Of all listed controls, as "One, Two".
    [[nodiscard]] std::string control_names() const {
        std::string names;
        for (const Line* line : seen().controls()) names += (names.empty() ? "" : ", ") + line->text;
        return names;
    }
};

}  // namespace browser_agent::testing
