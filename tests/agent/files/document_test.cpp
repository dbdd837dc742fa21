#include "tests/agent/files/filing.h"
#include "tests/config/dice.h"
#include "tests/fuzz/samples.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

using samples::pdf_line;
using samples::pdf_of;

TEST_CASE_FIXTURE(Filing, "the parts of a text add up to it, and none has a piece of a secret or of a character") {
    const std::string secret = "Zq7xKw&p \"é\" Vm4tRb";
    add_secret(secret);
    const std::vector<std::string_view> spellings{secret, "Zq7xKw%26p%20%22%C3%A9%22+Vm4tRb",
                                                  "Zq7x\nKw&p \"\"é\"\"\n\nVm4tRb"};
    Dice dice(3);
    for (int round = 0; round < 30; ++round) {
        const std::string_view alphabet = dice.toss() ? "ab é😀,\n" : "ab é😀,";
        std::string text;
        while (text.size() < 6000) text += dice.text(alphabet, 0, 30) + ' ' + dice.one_of(spellings) + ' ';
        const std::string name = fmt::format("{}.txt", round);
        download(name, (dice.toss() ? "\xEF\xBB\xBF" : "") + text);
        const std::string read = text_of(name, 50 + dice.below(1500));
        CHECK(read == secrets.redactor().redact(text));
        CHECK_LACKS(read, "Vm4t");
    }
}

TEST_CASE_FIXTURE(Filing, "text is UTF-8 or what its mark says, and another encoding has to be named") {
    using namespace std::string_literals;
    download("wide.csv", "\xFF\xFEk\0\xF6\0\n\0"s);
    CHECK(text_of("wide.csv") == "kö\n");
    download("old.csv", std::string(3000, '\n') + "K\xF6ln");
    CHECK_HOLDS(refusal_of([&] { return text_of("old.csv"); }), "TOOL_FAILED: old.csv:3001: this line is not UTF-8");
    CHECK(trim(text_of("old.csv", 1000, "windows-1252")) == "Köln");
}

TEST_CASE_FIXTURE(Filing, "no encoding turns a secret into letters that the redactor does not know") {
    add_secret("Zq7xKwéVm4tRb");
    download("keys.txt", "key: Zq7xKwéVm4tRb.");
    for (const char* encoding : {"UTF-16LE", "IBM037", "windows-1251", "UTF-8//IGNORE"}) {
        INFO(encoding);
        CHECK(refusal_of([&] { return text_of("keys.txt", 1000, encoding); }) != "ok");
    }
}

TEST_CASE_FIXTURE(Filing, "a PDF keeps its columns, and only a page that its text does not tell is a picture") {
    const std::string scan = "1 0 0 rg 100 100 400 600 re f\n";
    download("bill", pdf_of({pdf_line("Debit") + pdf_line("Credit", 300) + pdf_line("731.42", 300, 680), "",
                             scan + pdf_line("Scanned", 72, 20), pdf_line("The end")}));
    const auto document = files.open("bill", progress);
    const auto parts = document->parts(15'000);
    REQUIRE(parts.size() == 3);
    CHECK(document->outline() == "4 pages");
    CHECK_HOLDS(document->text_of(parts[0]), "     731.42");
    CHECK_FALSE(document->picture_of(parts[0], progress).has_value());
    CHECK_HOLDS(document->text_of(parts[2]), "## Page 4\nThe end");
    const Bitmap page = Bitmap::decode(document->picture_of(parts[1], progress).value());
    CHECK(page.size().height == 1568);
    const Colour middle = page.at(page.size().width / 2, page.size().height / 2);
    CHECK((middle.red > 200 && middle.blue < 50));
}

TEST_CASE_FIXTURE(Filing, "a page that is known to hold a secret gives no picture") {
    add_secret("Zq7xKwVm4tRb");
    download("scan.pdf", pdf_of({"100 100 400 600 re f\n" + pdf_line("Zq7xKwVm4tRb", 72, 20)}));
    const auto document = files.open("scan.pdf", progress);
    const Document::Part part = document->parts(15'000).at(0);
    REQUIRE(part.picture != nullptr);
    CHECK_HOLDS(document->text_of(part), "{{password}}");
    CHECK_FALSE(document->picture_of(part, progress).has_value());
}

TEST_CASE_FIXTURE(Filing, "a large picture is shrunk and keeps its shape") {
    download("photo.png", Bitmap({4000, 1000}).encode(PictureFormat::Png).bytes);
    const auto document = files.open("photo.png", progress);
    CHECK((document->picture_of(document->parts(1).at(0), progress).value().size == Size{1568, 392}));
}

TEST_CASE_FIXTURE(Filing, "a file that cannot be read says why, and the run can go on") {
    using namespace std::string_literals;
    const std::map<std::string, std::string> files_by_cause{
        {"damaged or cut short: it is no PDF", "%PDF-1.4\nnothing"},
        {"damaged or cut short: it begins as a ZIP", samples::docx_of("").substr(0, 200)},
        {"locked with a password, or in the old", "\xD0\xCF\x11\xE0\xA1\xB1"},
        {"is no text, PDF",
         "\x7F"
         "ELF\0\0"s}};
    for (const auto& [cause, bytes] : files_by_cause) {
        download(cause, bytes);
        const std::string refusal = refusal_of([&, name = cause] { return text_of(name); });
        CHECK(refusal.starts_with("TOOL_FAILED"));
        CHECK_HOLDS(refusal.substr(std::min(refusal.size(), refusal.rfind(in_quotes(cause)) + cause.size())), cause);
    }
    download("torn.pdf", pdf_of({pdf_line("Sum") + "BT ) Tj"}));
    CHECK_HOLDS(text_of("torn.pdf"), "damaged: text may be missing");
}

}  // namespace browser_agent::testing
