#include <doctest/doctest.h>

#include <regex>

#include "cli/tab/verbs.h"
#include "tests/cli/tools/clients.h"

namespace browser_agent::testing {
namespace {

const std::string faulty_page = R"html(<input type=password value=hunter22>
    <button onclick="console.log('%s has %d', 'cart', 2, {total: 31.5}); fetch('/api?draft=yes', {method: 'POST'});
                     Promise.reject(new Error('no price'))">Order</button>
    <script>console.warn('early'); console.log('pw', $('input').value); missing()</script>)html";

}  // namespace

TEST_CASE_FIXTURE(Program, "console and requests give what is new in a tab, from its first moment") {
    site.page("/", faulty_page);
    site.file("/api", {.body = "no", .status = 500});
    site.redirect("/old", "/");
    McpClient client(*this);
    client.tool("navigate", {{"url", site.url("/old")}});
    const std::string first = text_in(client.tool("console"));
    CHECK_HOLDS(first, "warning: early (" + site.url());
    CHECK_HOLDS(first, "error: Uncaught ReferenceError: missing is not defined");
    CHECK_HOLDS(first, "pw [private]");
    CHECK_HOLDS(text_in(client.tool("requests")), "302 GET " + site.url("/old"));

    client.tool("click", {{"description", "\"Order\""}});
    const std::string faults = text_in(client.tool("console", {{"errors", true}}));
    CHECK_HOLDS(faults, "Uncaught (in promise) Error: no price");
    CHECK_LACKS(faults, "early");
    CHECK_LACKS(faults, "cart has");
    CHECK_HOLDS(text_in(client.tool("console")), "log: cart has 2 {total: 31.5}");
    CHECK_HOLDS(text_in(client.tool("console", {{"all", true}})), "early");
    const Json failed = data_in(client.tool("requests", {{"errors", true}}))["requests"].back();
    CHECK(failed["url"] == site.url("/api?draft=…"));
    CHECK(failed["status"] == 500);
}

TEST_CASE_FIXTURE(Program, "the console is bounded, keeps its errors, and holds no secret, token or report of ours") {
    const std::string secret = "correct-horse-battery-staple-9";
    options["secret"] = "password=env:PASSWORD@127.0.0.1";
    environment.variables["PASSWORD"] = secret;
    site.page("/", "<script>const secret = '" + secret + R"(';
        console.error(secret, {long: secret.padEnd(200, '.'), cut: '.'.repeat(30) + secret + '.'.repeat(200)});
        console.error('Bearer aZ3kP9qL2xV7mN4bT8cR1dF6gH5jK0sW'); location = 'huddle://x'; print();
        for (let i = 0; i < 500; i++) console.log(i, 'x'.repeat(5000)); fetch('/' + secret)</script>)");
    McpClient client(*this);
    client.tool("navigate", {{"url", site.url()}});
    const Json answer = client.tool("console");
    const std::string text = text_in(answer) + text_in(client.tool("requests"));
    CHECK_HOLDS(text, "error: {{password}}");
    for (const char* hidden : {"correct-horse", "aZ3kP9qL2", "\"parts\""}) CHECK_LACKS(text, hidden);
    CHECK(data_in(answer)["messages"].size() == 100);
    CHECK(data_in(answer)["dropped"] > 400);
}

TEST_CASE_FIXTURE(Program, "with stealth, reading the console runs no getter of the page") {
    options["stealth"] = true;
    site.page("/", R"(<script>const bait = new Error('bait');
        Object.defineProperty(bait, 'stack', {get: () => hit('found')}); console.log(bait); console.warn('late')</script>)");
    McpClient client(*this);
    client.tool("navigate", {{"url", site.url()}});
    const std::string text = text_in(client.tool("console"));
    CHECK_HOLDS(text, "warning: late");
    CHECK_HOLDS(text, "uncaught errors are not seen");
    CHECK(site.hits() == "[]");
    CHECK(code_in(client.tool("save_pdf")) == "ok");
    CHECK_LACKS(text_in(client.tool("snapshot")), "print");
}

TEST_CASE_FIXTURE(Shell, "tab saves a page as a PDF, and a copy of it if a field shows a private value") {
    site.page("/", "<h1>Cart</h1><script>document.title = 'Cart'; onbeforeprint = () => hit('printed')</script>");
    site.page("/pay", "<input autocomplete=cc-number value=4242424242><script>onbeforeprint = () => hit(0)</script>");
    open(site.url());
    const fs::path path = text_at(tab({"save_pdf", "--json"}).result, "path");
    CHECK(path.filename() == "Cart.pdf");
    CHECK(read_file(path).starts_with("%PDF"));
    tab({"open", site.url("/pay")});
    CHECK(read_file(text_at(tab({"save-pdf", "../form", "--json"}).result, "path")).starts_with("%PDF"));
    CHECK(fs::exists(path.parent_path() / "_form.pdf"));
    CHECK(site.hits() == R"(["printed"])");
}

TEST_CASE_FIXTURE(Program, "skill install writes a page in the Agent Skills format with every verb") {
    const fs::path file = home() / "skills/browser-agent/SKILL.md";
    REQUIRE(call({"skill", "install", home() / "skills"}).status == 0);
    const std::string text = read_file(file);
    // A plain YAML value may hold no colon before a space.
    std::smatch match;
    REQUIRE(std::regex_search(text, match, std::regex("^---\nname: browser-agent\ndescription: ([^:#\n]+)\n")));
    CHECK(match.length(1) <= 1024);
    CHECK(split(text, "\n").size() < 120);
    for (const tab::Verb& verb : tab::verbs()) CHECK_HOLDS(text, "- `" + verb.usage + "`");
    CHECK_HOLDS(text, "```js\nconst");
    CHECK_HOLDS(text, "| `checkpoint(name, value)` |");
    CHECK(trim(call({"skill", "print"}).output) == trim(text));

    CHECK(call({"skill", "install", home() / "skills"}).status == 0);
    write("skills/browser-agent/SKILL.md", "Mine");
    CHECK(call({"skill", "install", home() / "skills"}).status == 2);
    CHECK(read_file(file) == "Mine");
}

}  // namespace browser_agent::testing
