#include <string>

#include "base/text.h"
#include "cdp/input/input.h"
#include "tests/agent/actions/any_browser.h"
#include "tests/e2e/logins/persons_browser.h"
#include "vision/capture/fonts.h"

namespace browser_agent::testing {
namespace {

const std::string get_passkey = "navigator.credentials.get({publicKey: {challenge: new Uint8Array(16)}})";
const std::string create_passkey =
    "navigator.credentials.create({publicKey: {challenge: new Uint8Array(16), rp: {name: 'a'}, pubKeyCredParams: [],"
    " user: {id: new Uint8Array(1), name: 'a', displayName: 'a'}}})";

// Passkeys need a host name.
struct OnNamedHost : InAnyBrowser {
    doctest::String ask(const std::string& code) {
        site.page("/ask",
                  "<button id=go>Go</button> <button onclick=hit('usable')>Next</button><script>"
                  "go.onclick = () => " +
                      code + ".then(() => hit('given'), () => hit('failed'))</script>");
        go_to(site.other("/ask"));
        const doctest::String first = all_told(click("Go"));
        return first + all_told(perform("wait", {{"ms", 1000}}));
    }
};

}  // namespace

TEST_CASE_FIXTURE(OnNamedHost, "a request for a passkey is refused, and a conditional one is left alone" *
                                   needs(&Capabilities::is_launched)) {
    choose_kind();
    for (const std::string& request : {get_passkey, create_passkey}) {
        CHECK(ask(request) == Contains("a passkey, and it was refused"));
        CHECK(site.hits().ends_with("\"failed\"]"));
        CHECK(is_usable());
    }
    if (options.browser_path.empty()) return;  // The shell has no suggestions for a field.
    const std::string before = site.hits();
    CHECK(ask(replace_all(get_passkey, "{publicKey", "{mediation: 'conditional', publicKey")) != Contains("passkey"));
    CHECK(site.hits() == before);
}

TEST_CASE_FIXTURE(InAnyBrowser, "a link to another application is refused, however it is followed" *
                                    needs(&Capabilities::is_launched)) {
    choose_kind();
    site.redirect("/app", "huddle://room/7");
    for (const char* code : {"location = 'huddle://room/7'", "location = '/app'", "open('huddle://room/7')",
                             "document.body.append(Object.assign(document.createElement('iframe'), {src: '/app'}))"}) {
        CAPTURE(code);
        CHECK(run_by_click(code) == Contains("open \"huddle://room/7\" in another application, and it was refused"));
        CHECK(is_usable());
    }
    CHECK(run_by_click("location = 'mailto:ann@example.com'") == Contains("mailto:ann@example.com"));
}

TEST_CASE_FIXTURE(InAnyBrowser, "a request for a permission or a device gets its answer at once" *
                                    needs(&Capabilities::is_launched)) {
    choose_kind();
    CHECK(run_by_click("navigator.geolocation.getCurrentPosition(hit, () => hit('no'))") ==
          Contains("location, and it was refused"));
    // The browser takes a second or two over this one, so that a page cannot tell a private window.
    const auto asked = run_by_click("document.body.append('Is ' + await Notification.requestPermission())");
    CHECK(asked + all_told(perform("wait", {{"text", "Is de"}})) == Contains("notifications, and it was refused"));
    for (const char* request :
         {"navigator.mediaDevices.getUserMedia({audio: true})", "navigator.mediaDevices.getDisplayMedia()",
          "navigator.requestMIDIAccess()", "navigator.clipboard.readText()",
          "navigator.usb.requestDevice({filters: []})", "navigator.serial.requestPort()"}) {
        CAPTURE(request);
        const auto words = run_by_click(fmt::format("{}.catch(() => document.body.append('Declined'))", request));
        CHECK((options.identity.stealth || words == Contains("and it was refused")));
        CHECK(code_of(perform("wait", {{"text", "Declined"}})) == "ok");
    }
    CHECK(is_usable());
}

TEST_CASE_FIXTURE(InAnyBrowser, "a position that the options give is granted" * needs(&Capabilities::is_launched)) {
    options.identity.geolocation = {.latitude = 59.9, .longitude = 10.7};
    CHECK(run_by_click("navigator.geolocation.getCurrentPosition(({coords}) => hit(coords.latitude))") ==
          Contains("location, and it was granted"));
}

TEST_CASE_FIXTURE(InAnyBrowser, "a printout has no card number, even if its page is gone at once") {
    const auto told = run_by_click("print(); document.querySelector('input').remove()",
                                   "<input autocomplete=cc-number value=4242424242424242>Receipt 88");
    CHECK(told == Contains("Receipt 88"));
    CHECK_FALSE(told == Contains("4242"));
}

TEST_CASE_FIXTURE(InAnyBrowser, "what a page prints is saved as it stood then") {
    choose_kind();
    site.file("/print.css", {.body = "h1 { color: red }", .headers = {{"Content-Type", "text/css"}}});
    site.page("/slip", "<script>document.title = 'Slip'</script><link rel=stylesheet href=/print.css><h1>Slip</h1>");
    site.page("/ticket", "<script>print(); document.title = 'Ticket'</script><h1>Ticket</h1>");
    CHECK(run_by_click("document.title = 'Receipt'; print(); document.title = 'Shop'") ==
          Contains("saved as the PDF \"Receipt.pdf\""));
    CHECK(last_download().starts_with("%PDF"));
    CHECK(is_usable());
    CHECK(run_by_click("frames[0].print()", "<iframe hidden src=/slip></iframe>") == Contains("\"Slip.pdf\""));
    CHECK(site.visits("/print.css").size() == 2);
    CHECK(site.visits("/slip").size() == 1);
    CHECK(all_told(perform("navigate", {{"url", site.url("/ticket")}})) == Contains("\"Ticket.pdf\""));
    CHECK(driver().downloads().size() == 3);
    CHECK(driver().context().tabs().size() == 1);
    if (options.identity.stealth) return;
    CHECK(run_by_click("const w = open(); w.document.write('<title>Label</title>Box 4'); w.print(); w.close()") ==
          Contains("\"Label.pdf\""));
}

TEST_CASE_FIXTURE(InAnyBrowser, "a console that floods is not followed until the next page") {
    site.page("/ticket", "<script>document.title = 'Ticket'; print()</script><h1>Ticket</h1>");
    CHECK(run_by_click("for (let n = 0; n < 17; n++) console.log('x'.repeat(2 ** 20))") == Contains("floods"));
    CHECK(all_told(perform("navigate", {{"url", site.url("/ticket")}})) == Contains("\"Ticket.pdf\""));
}

TEST_CASE_FIXTURE(InAnyBrowser, "the model learns what a button copied, unless a private field holds it" *
                                    needs(&Capabilities::is_launched)) {
    choose_kind();
    const std::string fields = "<input id=link value=share-77><input id=key type=password value=hunter22>";
    CHECK(run_by_click("await navigator.clipboard.writeText('invite-' + 42)") == Contains("copied \"invite-42\""));
    CHECK(run_by_click("navigator.clipboard.write([new ClipboardItem({'text/plain': 'item-' + 1})])") ==
          Contains("copied \"item-1\""));
    CHECK(run_by_click("link.select(); document.execCommand('copy')", fields) == Contains("copied \"share-77\""));
    CHECK(run_by_click("go.oncopy = document.body.oncopy = (e) => { e.clipboardData.setData('text/plain', 'own-' + 5);"
                       " e.preventDefault(); e.stopPropagation() }; document.execCommand('copy')") ==
          Contains("copied \"own-5\""));
    const auto words = run_by_click("await navigator.clipboard.writeText('key: ' + key.value)", fields);
    CHECK(words == Contains("copied a private value"));
    CHECK(words != Contains("hunter22"));
}

TEST_CASE_FIXTURE(InAnyBrowser,
                  "a PDF that a page embeds or makes is saved, once" * needs(&Capabilities::is_launched)) {
    choose_kind();
    const auto serve = [&](const std::string& name) {
        site.file("/" + name, {.body = "%PDF-1.4 " + name, .headers = {{"Content-Type", "application/pdf"}}});
    };
    const auto saves = [&](const std::string& name, const std::string& code) {
        serve(name);
        const std::size_t before = driver().downloads().size();
        run_by_click(
            fmt::format("const add = (html) => document.body.insertAdjacentHTML('beforeend', html);"
                        "const bytes = '%PDF-1.4 {}';"
                        "const blob = window.URL.createObjectURL(new Blob([bytes], {{type: 'application/pdf'}})); {}",
                        name, code));
        perform("wait", {{"ms", 500}});
        return driver().downloads().size() == before + 1 && last_download() == "%PDF-1.4 " + name;
    };
    CHECK(saves("a.pdf", "add('<embed src=/a.pdf>')"));
    CHECK(saves("b", "add('<object data=/b type=application/pdf></object>')"));
    CHECK(saves("c.pdf", "add('<iframe src=/c.pdf></iframe>')"));
    CHECK(saves("d.pdf", "add('<embed src=" + site.other("/d.pdf") + ">')"));
    CHECK(saves("e", "add(`<embed src='data:application/pdf;base64,${btoa(bytes)}'>`)"));
    CHECK(saves("f", "add(`<iframe src='data:application/pdf;base64,${btoa(bytes)}'></iframe>`)"));
    CHECK(saves("g", "add(`<iframe src=${blob}></iframe>`)"));
    CHECK(saves("h", "open(blob)"));
}

TEST_CASE_FIXTURE(InAnyBrowser,
                  "stealth leaves the functions of prompts as they are" * needs(&Capabilities::is_launched)) {
    use_stealth();
    open("<iframe></iframe>");
    CHECK(evaluate(R"([print, showSaveFilePicker, navigator.credentials.get, navigator.clipboard.writeText]
        .every((f) => frames[0].Function.prototype.toString.call(f).includes(f.name)))") == "true");
    CHECK(
        evaluate("return [Notification.permission, (await navigator.permissions.query({name: 'clipboard-read'})).state,"
                 " await PublicKeyCredential.isConditionalMediationAvailable()]") == R"(["default","prompt",true])");
}

TEST_CASE_FIXTURE(OnNamedHost, "with cdpUrl, stealth keeps the hooks out of the page") {
    const PersonsBrowser theirs(site);
    options.cdp_url = theirs.url();
    options.identity.stealth = true;
    open("<iframe></iframe>");
    CHECK(evaluate("frames[0].Function.prototype.toString.call(setTimeout).includes('setTimeout')") == "true");
}

TEST_CASE_FIXTURE(OnNamedHost, "a person's clipboard and passkeys are left to them") {
    const PersonsBrowser theirs(site);
    options.cdp_url = theirs.url();
    const std::string field = "<input id=link value=share-77 aria-label=Link>";
    CHECK(run_by_click("await navigator.clipboard.writeText('invite-' + 42)") ==
          Contains("copy \"invite-42\" to the person's clipboard, which was left as it was"));
    CHECK(run_by_click("link.select(); document.execCommand('copy')", field) == Contains("copy \"share-77\""));
    CHECK(run_by_click("await navigator.clipboard.readText()") == Contains("read the clipboard, and it was refused"));
    // The model may not paste there, so this goes around the actions.
    open("<input aria-label=Note onkeyup=hit(value)>");
    click("Note");
    const auto style = make_input_style(options);
    Input(driver().context().current(progress), *style, progress).press(parse_chords("Control+v").at(0));
    observe();
    CHECK_FALSE(shows("share-77"));
    CHECK_FALSE(shows("invite-42"));

    CHECK(ask(get_passkey) == Contains("which only the person can answer"));
    CHECK(told(click("Next")) == Contains("The click did not reach the page"));
}

TEST_CASE("a script that no font draws is named, with its package") {
    CHECK(scripts_without_font("Größe → 12 € \uE000").empty());
    CHECK(missing_fonts_text({"Han", "Thai"}).ends_with("apt install fonts-noto-cjk fonts-noto-core)."));
}

}  // namespace browser_agent::testing
