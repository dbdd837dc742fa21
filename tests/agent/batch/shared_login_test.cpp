#include <doctest/doctest.h>

#include <atomic>

#include "tests/agent/batch/errands.h"

namespace browser_agent::testing {
namespace {

// The saved login has expired. The site's cookie names whoever signed in, and it books only for those.
struct Expired : Errands {
    Expired() {
        environment.variables["PW"] = "pw-8472-xyz";
        write("login.json", R"({"cookies": [{"name": "who", "value": "old", "domain": "127.0.0.1", "path": "/"}]})");
        site.route("/", [](const Request& request) {
            if (cookie_of(request) != "who=old")
                return Response{"<form action=/book><input name=article aria-label=Article><button>Book</button>"};
            return Response{R"(<form method=post action=/enter><input name=user aria-label=User>
                               <input type=password name=password aria-label=Password><button>Enter</button>)"};
        });
        site.route("/enter", [](const Request& request) {
            return Response{
                .status = 303,
                .headers = {{"Location", "/"}, {"Set-Cookie", "who=" + text_between(request.body, "user=", '&')}}};
        });
    }

    static std::string cookie_of(const Request& request) {
        return request.headers.contains("cookie") ? request.headers.at("cookie") : "";
    }

    // No job signs in before `together` of them have seen the form.
    Run run_jobs(const Words& items, int together, const std::function<std::string(const View&)>& user_of) {
        model.play(always([&, together](const View& view) {
            if (view.shows("Article") || view.shows("Booked")) return place_order(view);
            ++at_form;
            std::ignore = eventually([&] { return at_form >= together; });
            return Json::array(
                {turn::type("User", user_of(view)), turn::type("Password", "{{pw}}"), turn::click("Enter")});
        }));
        return call(batch(items, {"--concurrency", std::to_string(together), "--storage-state", "login.json",
                                  "--secret", "pw=env:PW"}));
    }

    std::atomic<int> at_form = 0;
};

}  // namespace

TEST_CASE_FIXTURE(Expired, "when the login has expired, one job signs in, for those under way and those to come") {
    const std::string saved = read_file(home() / "login.json");
    const Run ran = run_jobs({"a", "b", "c", "d", "e"}, 3, [](const View&) { return "ann"; });
    CHECK(ran.status == 0);
    CHECK(site.visits("/enter").size() == 1);
    CHECK(at_form == 3);
    CHECK_HOLDS(ran.messages, "the others use its login");
    CHECK(orders() == "a b c d e");
    for (const Request& order : site.visits("/book")) CHECK(cookie_of(order) == "who=ann");
    CHECK(read_file(home() / "login.json") == saved);
}

TEST_CASE_FIXTURE(Expired, "a job that signs in to the account which its row names keeps that login to itself") {
    CHECK(run_jobs({"ann", "bob"}, 1, item_of).status == 0);
    CHECK(orders() == "ann bob");
    for (const Request& order : site.visits("/book")) CHECK(cookie_of(order) == "who=" + order.query.substr(8));
}

TEST_CASE_FIXTURE(Errands, "jobs that run side by side never type the same one-time code") {
    environment.variables["SEED"] = "otpauth://totp/a?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&period=3&digits=8";
    model.play(always(
        [](const View& view) { return view.shows("Booked") ? turn::done() : turn::submit("Article", "{{code}}"); }));
    CHECK(call(batch({"a", "b", "c"}, {"--credentials", R"({"code": {"env": "SEED", "totp": true}})"})).status == 0);
    const Words codes = split(orders(), " ");
    CHECK(codes.size() == 3);
    CHECK(std::ranges::adjacent_find(codes) == codes.end());
}

}  // namespace browser_agent::testing
