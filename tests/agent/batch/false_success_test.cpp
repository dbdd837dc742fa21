// Draws forms and rows, and holds what a learning batch reports against what the site stored.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <map>
#include <mutex>
#include <string>

#include "tests/agent/batch/errands.h"
#include "tests/config/dice.h"

namespace browser_agent::testing {
namespace {

struct Entry {
    std::string name;
    std::string phone;
    std::string news;

    [[nodiscard]] bool wants_news() const { return news == "yes" || news == "J"; }
    [[nodiscard]] std::string body() const {
        return fmt::format("name={}&phone={}{}", name, phone, wants_news() ? "&news=on" : "");
    }
};

// Believes any success banner, and never notices that a value was cut.
Json clerk(const View& view) {
    if (view.shows("Gespeichert")) return turn::done();
    if (view.shows("Abgelehnt") || view.shows("HTTP 500")) return turn::act("fail");
    const Entry entry{text_between(view.whole, "Add <", '>'), text_between(view.whole, "phone <", '>'),
                      text_between(view.whole, "news <", '>')};
    Json actions = Json::array();
    if (!view.shows("\"Name\" value=")) actions.push_back(turn::type("Name", entry.name));
    if (!entry.phone.empty() && !view.shows("\"Phone\" value=")) actions.push_back(turn::type("Phone", entry.phone));
    if (view.shows("\"News\" checked") != entry.wants_news()) actions.push_back(turn::click("News"));
    actions.push_back(turn::click("Send"));
    return actions;
}

struct Registry : Errands {
    void draw_site(Dice& dice) {
        const std::string by_script =
            R"js(onsubmit="fetch('/', {method: 'POST', body: new URLSearchParams(new FormData(this))})
            .then((answer) => answer.text()).then((text) => document.querySelector('div').innerHTML = text); return false")js";
        const std::string form = fmt::format(
            "<!doctype html><form method=post {}><input name=name aria-label=Name maxlength=8><input name=phone "
            "aria-label=Phone><input type=checkbox name=news aria-label=News "
            "STATE><button>Send</button></form><div></div>",
            dice.toss() ? by_script : "");
        const bool remembers = dice.toss();
        is_ticked = dice.toss();
        const Response refusal{dice.one_of({"<p>Abgelehnt", "<p role=alert>Abgelehnt"}), dice.toss() ? 200 : 500};
        site.route("/", [=, this](const Request& request) {
            const std::scoped_lock lock(mutex);
            if (request.method != "POST") return Response{replace_all(form, "STATE", is_ticked ? "checked" : "")};
            if (contains(request.body, "name=x")) return Response(refusal);
            if (remembers) is_ticked = contains(request.body, "news=on");
            ++stored[request.body];
            return Response{"<p>Gespeichert"};
        });
    }

    std::mutex mutex;
    bool is_ticked = false;  // When the form is shown.
    std::map<std::string, int> stored;
};

void check_seed(unsigned seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Registry registry;
    registry.draw_site(dice);
    std::map<std::string, Entry> entries;
    std::string rows = "id,name,phone,news\n";
    for (char id = 'a'; id < 'k'; ++id) {
        // A name that begins with x is refused, and a long one is cut.
        const Entry entry{dice.one_of({"n", "n", "n", "x"}) + id + dice.text("pqrs", 3, dice.below(4) == 0 ? 12 : 5),
                          dice.below(4) == 0 ? "" : dice.text("123456789", 5, 5),
                          dice.one_of({"yes", "yes", "J", "no"})};
        rows += fmt::format("{},{},{},{}\n", id, entry.name, entry.phone, entry.news);
        entries[{id}] = entry;
    }
    registry.model.play(always(clerk));
    std::ignore = registry.call({"batch", registry.write("jobs.csv", rows), "--task",
                                 "Add <{name}>, phone <{phone}>, news <{news}>", "--start-url", registry.site.url(),
                                 "--results", "out.jsonl", "--learn", "--concurrency", "2", "--wait", "2"});
    const auto results = registry.results();
    CHECK(results.size() == entries.size());
    const std::scoped_lock lock(registry.mutex);
    for (const auto& [id, result] : results) {
        const Entry& entry = entries.at(id);
        CAPTURE(entry.body());
        const bool is_valid = entry.name[0] != 'x' && entry.name.size() <= 8;
        CHECK(flag_at(result, "success") == is_valid);
        CHECK(registry.stored[entry.body()] == (is_valid ? 1 : 0));
    }
}

}  // namespace

TEST_CASE(
    "in a learning batch on a drawn form, just those rows are done that were stored once, with their own values") {
    for (const unsigned seed : {1U, 2U, 3U, 4U}) check_seed(seed);
}

}  // namespace browser_agent::testing
