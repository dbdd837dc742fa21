// A program must learn no secret and no protected value, whole or piece by piece.
#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <string>

#include "agent/code_mode/tokens.h"
#include "tests/agent/code_mode/scripting.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

// Each is right about "Zq7xKwpVm4", and matches one element if it is let.
constexpr std::string_view attribute_guesses = R"([
    '[value^="Zq7"]', 'input[VALUE*="zQ7" i]', String.raw`[\76 alue$="m4"]`, '[data-copy^="Zq"]', 'input:is([value^=Z])',
    'form:has([value^="Zq7"])', 'input:not(:not([value^=Z]))', '//input[starts-with(@value, "Zq7")]',
    '//form[.//@*[substring(., 3, 1) = "7"]]', 'form >> xpath=input[contains(@data-copy, "7x")]',
  ].map((selector) => tab.locator(selector)))";

constexpr std::string_view text_guesses = R"js([
    tab.getByText(/^Hello Zq7/), tab.locator("h1", {hasText: "xKw"}), tab.locator("h1:has-text('Zq7')"),
    tab.locator("h1:text-matches('Zq[0-9]')"), tab.getByRole("heading", {name: /Zq7/}), tab.getByLabel(/^For Zq/),
    tab.getByPlaceholder("Zq7"), tab.getByTestId(/^Zq/), tab.locator('a[href*="q7x"]'),
    tab.locator('//h1[contains(., "Zq7")]'), tab.locator("b").getByText("Zq7", {exact: true}),
    tab.locator('//b[text() = "xKw"]'), tab.getByRole("button", {name: "pVm4", exact: true}),
    tab.getByRole("link", {name: /styled Zq7/}), tab.locator("#host").closedShadow().getByText(/Zq7/),
  ])js";

constexpr std::string_view echoing_page = R"html(<style>#styled::after { content: " Zq7xKwpVm4" }</style>
    <h1>Hello Zq7xKwpVm4</h1><label>For Zq7xKwpVm4 <input placeholder=Zq7xKwpVm4 data-testid=Zq7xKwpVm4></label>
    <a href="/?t=Zq7xKwpVm4">Next</a> <a href=/ id=styled>styled</a> <p><b>Zq7</b><b>xKw</b><b role=button>pVm4</b></p>
    <div id=host></div>
    <script>$("#host").attachShadow({mode: "closed"}).innerHTML = "<i>Zq7xKwpVm4</i>"</script>)html";

std::string counts_of(Scripting& scripting, std::string_view guesses) {
    return scripting.value_of(
        fmt::format("let counts = ''; for (const guess of {}) counts += await guess.count(); return counts", guesses));
}

bool has_red(const Picture& picture) {
    const Bitmap bitmap = Bitmap::decode(picture);
    return std::ranges::any_of(bitmap.pixels(), [](Colour pixel) { return pixel.red > 200 && pixel.green < 90; });
}

std::string masked(const std::string& text) {
    Json value = text;
    code_mode::mask_tokens(value);
    return value.get<std::string>();
}

}  // namespace

TEST_CASE_FIXTURE(Scripting, "a protected value can be neither read nor guessed") {
    const auto form_with = [](const std::string& attributes) {
        return "<form><input " + attributes + " value=Zq7xKwpVm4 data-copy=Zq7xKwpVm4></form>";
    };
    open(form_with("name=note"));
    CHECK(counts_of(*this, attribute_guesses) == R"("1111111111")");
    for (const char* attributes : {"type=password", "autocomplete=one-time-code", "name=cardNumber"}) {
        INFO(std::string(attributes));
        open(form_with(attributes));
        CHECK(counts_of(*this, attribute_guesses) == R"("0000000000")");
        CHECK(
            value_of(R"js(const field = tab.locator("//input"), code = (error) => error.code;
            return [await field.inputValue().catch(code), await field.getAttribute("value").catch(code),
                    await field.getAttribute("data-copy").catch(code), await field.allTextContents(),
                    await tab.locator(":nth-child(1 of [value^=Z])").count().catch(code)])js") ==
            R"(["PROTECTED_CONTROL","PROTECTED_CONTROL","PROTECTED_CONTROL",["[PROTECTED CONTROL]"],"INVALID_ACTION"])");
        CHECK_LACKS(value_of("await tab.locator('input').press('Control+a'); return tab.snapshot()"), "Zq7");
    }
}

TEST_CASE_FIXTURE(Scripting, "a password stays protected when the page shows it, and from selectors with comments") {
    site.page("/form",
              "<button onclick=\"$('input').type = 'text'\">Show</button><p style=height:9000px></p>"
              "<input type=password value=Zq7xKwpVm4>");
    open("<a href=/form>Form</a>");
    CHECK(error_of("await tab.getByText('Form').click(); await tab.getByText('Show').click();"
                   "return tab.locator('[type=text]').inputValue()") == "PROTECTED_CONTROL");
    CHECK(error_of(R"(return tab.locator('input/*"*/[value^=Z]/*"*/').count())") == "INVALID_ACTION");
}

TEST_CASE_FIXTURE(Scripting, "without a secret, every guess at the same page is right") {
    open(std::string(echoing_page));
    CHECK(counts_of(*this, text_guesses) == R"("111111111111111")");
}

TEST_CASE_FIXTURE(Scripting, "a secret that a page repeats can be neither read nor guessed, whole or in parts") {
    add_secret("key", "Zq7xKwpVm4");
    open(std::string(echoing_page));
    CHECK(counts_of(*this, text_guesses) == R"("000000000000000")");
    CHECK(value_of(R"(return [await tab.getByRole("heading", {name: "Hello {{key}}"}).innerText(),
        await tab.locator('a[href$="{{key}}"]').getAttribute("href"), await tab.locator("//a[. = 'Next']").count()])") ==
          R"(["Hello {{key}}","/?t={{key}}",1])");

    const std::string told = to_text(run(R"(for (const part of await tab.locator("b").all()) {
          for (const read of ["textContent", "innerText"]) text(await part[read]());
          await part.fill("a", {timeoutMs: 1}).catch(text);
        }
        await tab.locator("h1").dblclick(); text(await tab.snapshot());
        await tab.locator("b").innerText())")
                                         .output);
    CHECK_HOLDS(told, "NOT_UNIQUE");
    for (const char* part : {"Zq7", "xKw", "Vm4"}) CHECK_LACKS(told, part);
}

TEST_CASE_FIXTURE(Scripting, "a secret is typed on its own site only, and stays hidden once the page echoes it") {
    add_secret("key", "Zq7xKwpVm4");
    site.page("/frame", "<input>");
    open("<textarea oninput=\"$('p').textContent = value\" onchange=hit(value)></textarea><p></p><iframe src=" +
         site.other("/frame") + "></iframe>");
    CHECK(value_of(R"(const field = tab.locator("textarea"), code = (error) => error.code;
        const before = await tab.getByText(/Zq7/).count();
        await field.fill("{{key}}"); await field.press("Tab");
        return [before, await tab.getByText(/Zq7/).count(), await tab.locator("p").innerText(),
                await field.inputValue().catch(code), await field.press("Backspace").catch(code),
                await tab.frameLocator("iframe").locator("input").fill("{{key}}").catch(code)])") ==
          R"([0,0,"{{key}}","PROTECTED_CONTROL","NOT_PERMITTED","NOT_PERMITTED"])");
    CHECK(site.hits() == R"(["Zq7xKwpVm4"])");
}

TEST_CASE_FIXTURE(Scripting, "pictures hide secrets and protected values, also out of view") {
    std::string shown = "<input value=4111111111111111 autocomplete=cc-number>";
    bool is_hidden = true;
    SUBCASE("a card number") {}
    SUBCASE("a secret") {
        add_secret("key", "Zq7xKwpVm4");
        shown = "<p>Zq7xKwpVm4</p>";
    }
    SUBCASE("neither") {
        shown = "<p>Zq7xKwpVm4</p>";
        is_hidden = false;
    }
    open("<style>* { font: bold 60px sans-serif; color: red }</style><div style=height:1500px></div>" + shown);
    const ScriptResult result = run(R"(image(await tab.screenshot({fullPage: true}));
        image(await tab.screenshot({clip: {x: 0, y: 1400, width: 600, height: 300}})); return tab.viewportSize())");
    CHECK(to_text(result.output["value"]) == R"({"width":1280,"height":720})");
    REQUIRE(result.images.size() == 2);
    for (const Picture& picture : result.images) CHECK(has_red(picture) != is_hidden);
}

TEST_CASE_FIXTURE(Scripting, "in the person's browser a protected field takes only a secret") {
    add_secret("key", "Zq7xKwpVm4");
    resources.protects_private_fields = true;
    open("<input type=password autofocus onchange=hit(value)><input aria-label=Name onchange=hit(value)>");
    for (const char* call : {"locator('[type=password]').fill('guess')", "locator('[type=password]').type('{{key}}1')",
                             "locator('[type=password]').press('g')", "type('guess')", "cua.keypress({keys: ['g']})"}) {
        CHECK_MESSAGE(error_of(std::string("await tab.") + call) == "PROTECTED_CONTROL", std::string(call));
    }
    CHECK(value_of("await tab.locator('[type=password]').fill('{{key}}'); await tab.getByLabel('Name').fill('Ann');"
                   "await tab.keyboard('Tab')") == "null");
    CHECK(site.hits() == R"(["Zq7xKwpVm4","Ann"])");
}

TEST_CASE_FIXTURE(Scripting, "the domain lists bind what a program does") {
    options.domain_rules.allowed = {DomainPattern::parse("127.0.0.1")};
    const std::string out = site.other("/out");
    open("<a href=" + out + ">Out</a>");
    for (const std::string& call :
         {"tab.goto('" + out + "')", "browser.open('" + out + "')", std::string("tab.locator('a').downloadMedia()")}) {
        CHECK_MESSAGE(error_of("await " + call) == "DOMAIN_BLOCKED", call);
    }
    CHECK_HOLDS(to_text(run("await tab.locator('a').click()").output["operations"]), "DOMAIN_BLOCKED");
    CHECK(site.visits("/out").empty());
}

TEST_CASE_FIXTURE(Scripting, "what looks like an access token is masked, and a snapshot says so") {
    open("<p>Your key is sk-" + std::string(16, 'a') + std::string(16, '7') + ".</p>");
    CHECK(value_of(R"(const {content, omissions} = await tab.snapshot();
        return [await tab.locator("p").innerText(), content.includes("sk-"), /token/.test(omissions)])") ==
          R"(["Your key is [MASKED TOKEN].",false,true])");
    CHECK(masked("a=eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln&b") == "a=[MASKED TOKEN]&b");
    CHECK(masked("Bearer 0123456789abcdefghijklm") == "Bearer [MASKED TOKEN]");
}

TEST_CASE("ordinary text is not taken for a token") {
    for (const char* text : {"npm_config_global_prefix", "task-0123456789abcdefghijklm", "sk-learn-is-a-python-library",
                             "commit 3f786850e387550fdab836ed7e6dc881de23001b", "...", ""}) {
        CHECK(masked(text) == text);
    }
    std::mt19937 dice(9);
    for (int round = 0; round < 500; ++round) {
        std::string text;
        for (int length = 0; length < 40; ++length) text += std::string_view("ab1. -_\n")[dice() % 8];
        CHECK(masked(text) == text);
    }
}

TEST_CASE_FIXTURE(Scripting, "words that a program copies from a page cannot name a secret") {
    add_secret("key", "Zq7xKwpVm4");
    open("<p>{{key}}</p><p>{{other}}</p><input>");
    const std::string copy = "await tab.locator('input').fill(await tab.locator('p')";
    CHECK(error_of(copy + ".first().innerText())") == "NOT_PERMITTED");
    CHECK(value_of(copy + ".last().innerText()); return tab.locator('input').inputValue()") == R"("{{other}}")");
    CHECK(run("await tab.locator('input').fill('{{kye}}')").failed());
}

}  // namespace browser_agent::testing
