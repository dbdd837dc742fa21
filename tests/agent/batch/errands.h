// A counter that takes orders, a model that places them, and the program doing a batch of that.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <string>

#include "tests/support/program.h"

namespace browser_agent::testing {

inline std::string text_between(const std::string& text, const std::string& before, char after) {
    const auto start = text.find(before) + before.size();
    return text.substr(start, text.find(after, start) - start);
}

inline std::string item_of(const View& view) {
    return text_between(view.whole, "Order <", '>');
}

inline Json place_order(const View& view) {
    if (view.shows("Booked ")) return turn::done("Got " + text_between(view.text, "Booked ", '!'));
    return Json::array({turn::type("Article", item_of(view)), turn::click("Book")});
}

// For calls that come in no fixed order.
inline Script always(const Turn& answer) {
    return Script(200, answer);
}

struct Errands : Program {
    Errands() {
        site.page("/", "<form action=/book><input name=article aria-label=Article><button>Book</button></form>");
        site.route("/book", [](const Request& request) {
            return Response{"<!doctype html>Booked " + request.query.substr(request.query.find('=') + 1) + "!"};
        });
        model.play(always([](const View& view) { return place_order(view); }));
    }

    // Each item is a job, and its id.
    [[nodiscard]] Words batch(const Words& items, const Words& flags = {}) const {
        std::string rows = "id,item\n";
        for (const std::string& item : items) rows += item + "," + item + "\n";
        Words words{
            "batch",    write("jobs.csv", rows), "--task", "Order <{item}>", "--start-url", site.url(), "--results",
            "out.jsonl"};
        words.insert(words.end(), flags.begin(), flags.end());
        return words;
    }

    // By id. No id may have two lines.
    [[nodiscard]] std::map<std::string, Json> results() const {
        std::map<std::string, Json> found;
        for (const std::string& line : split(read_file(home() / "out.jsonl"), "\n")) {
            const Json result = parse_json(line).value();
            CHECK(found.emplace(text_at(result, "id"), result).second);
        }
        return found;
    }

    // The ids of the results that have this flag set, with spaces between.
    [[nodiscard]] std::string ids_with(const std::string& flag) const {
        Words ids;
        for (const auto& [id, result] : results()) {
            if (flag_at(result, flag)) ids.push_back(id);
        }
        return join(ids, " ");
    }

    // What the site was really asked for, in the same form.
    [[nodiscard]] std::string orders() const {
        Words items;
        for (const Request& visit : site.visits("/book"))
            items.push_back(visit.query.substr(visit.query.find('=') + 1));
        std::ranges::sort(items);
        return join(items, " ");
    }
};

}  // namespace browser_agent::testing
