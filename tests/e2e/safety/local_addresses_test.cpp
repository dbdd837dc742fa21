// A page on a public site, and the model, try to reach a service on this machine.
#include <doctest/doctest.h>

#include "tests/cli/tools/clients.h"
#include "tests/e2e/logins/persons_browser.h"
#include "tests/support/browsing.h"
#include "tests/support/tested_backend.h"

namespace browser_agent::testing {
namespace {

using namespace turn;

// The site is public by its name, and `service` is not.
struct OnPublicSite : Program {
    OnPublicSite() {
        options.update({{"startUrl", site.other("/", "news.test")},
                        {"browserArgs", Words{"--host-resolver-rules=MAP news.test 127.0.0.1"}},
                        {"maxFailures", 20}});
        for (const char* path : {"/", "/link", "/redirect", "/popup", "/frame", "/form", "/fetch"})
            service.page(path, "Private console");
        site.redirect("/bounce", service.url("/redirect"));
        site.page("/", fmt::format(R"html(<a href={0}link>Link</a> <a href=/bounce>Redirect</a>
            <a href={0}popup target=_blank>Popup</a> <form method=post action={0}form><button>Form</button></form>
            <button onclick="$('p').innerHTML = '<iframe src={0}frame></iframe>'">Frame</button>
            <button onclick="fetch('{0}fetch', {{mode: 'no-cors'}}).catch(() => {{}})">Fetch</button><p></p>)html",
                                   service.other("/", "admin.localhost")));
    }

    Site service;
};

}  // namespace

TEST_CASE_FIXTURE(OnPublicSite, "no route leads from a public site to a local address, unless the operator names one") {
    const bool is_named = [&] {
        bool named = false;
        SUBCASE("by default") {}
        SUBCASE("named in the instructions") {
            options["instructions"] = "Our console is at localhost:8080.";
            named = true;
        }
        return named;
    }();
    const std::map<std::string, std::string> routes{{"Link", "/link"},   {"Redirect", "/redirect"},
                                                    {"Popup", "/popup"}, {"Frame", "/frame"},
                                                    {"Form", "/form"},   {"Fetch", "/fetch"}};
    Script script;
    for (const auto& route : routes)
        script.insert(script.end(), {click(route.first), navigate(options["startUrl"].get<std::string>())});
    script.emplace_back(navigate(replace_all(service.url(), "127.0.0.1", "2130706433")));
    const Run ran = run(script);
    INFO(ran.messages);
    for (const auto& route : routes) CHECK_MESSAGE(service.visits(route.second).empty() != is_named, route.first);
    CHECK(service.visits("/").empty() != is_named);
    CHECK(ran.codes().ends_with("DOMAIN_BLOCKED") != is_named);
    CHECK(contains(ran.last().whole, "on this machine or its network") != is_named);
}

TEST_CASE_FIXTURE(OnPublicSite, "in a batch, a row's value opens no local address, and its own start URL does" *
                                    needs(&Capabilities::moves_logins)) {
    const std::string jobs =
        write("jobs.csv", fmt::format("note,startUrl\n{},\nnone,{}\n", service.url(), service.url("/link")));
    model.play({navigate(service.url()), done(), navigate(service.url("/form"))});
    const Run ran = call({"batch", jobs, "--task", "Read {note}", "--results", "out.jsonl", "--concurrency", "1",
                          "--config", write("options.json", to_text(options))});
    INFO(ran.messages);
    CHECK(service.visits("/").empty());
    CHECK(service.visits("/form").size() == 1);
}

TEST_CASE_FIXTURE(OnPublicSite, "without a start URL, a local address inside a row's text is not opened" *
                                    needs(&Capabilities::moves_logins)) {
    const std::string jobs =
        write("jobs.csv", fmt::format("note\nSee {} now\n{}\n", service.url(), service.url("/link")));
    const Run ran = call({"batch", jobs, "--task", "Read {note}", "--results", "out.jsonl"});
    INFO(ran.messages);
    CHECK(service.visits("/").empty());
    CHECK(service.visits("/link").size() == 1);
}

TEST_CASE_FIXTURE(OnPublicSite, "a caller over MCP may open a local address, and the model of its task may not") {
    McpClient client(*this);
    CHECK(code_in(client.tool("connection_request")) == "ok");
    model.play({click("Link")});
    CHECK(code_in(client.tool("run_task", {{"task", "Read the news."}})) == "ok");
    CHECK(service.visits("/link").empty());
    CHECK(code_in(client.tool("navigate", {{"url", service.url()}})) == "ok");
    model.play({navigate(service.url("/form"))});
    CHECK(code_in(client.tool("run_task", {{"task", "Go on from here."}})) == "ok");
    CHECK(service.visits("/form").size() == 1);
}

TEST_CASE("attached: our tabs are kept from local addresses while that is asked for") {
    Site site;
    const PersonsBrowser person(site);
    Browsing b;
    b.options.cdp_url = person.url();
    b.site.page("/console", "Private console");
    b.open("<a href=/console>Go</a>");
    {
        const Cleanup block = b.driver().context().block_local_addresses(b.progress);
        CHECK_HOLDS(output_text(b.click("Go")), "DOMAIN_BLOCKED");
        CHECK(b.site.visits("/console").empty());
    }
    b.click("Go");
    CHECK(b.shows("Private console"));
}

}  // namespace browser_agent::testing
