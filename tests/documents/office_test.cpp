#include "documents/office.h"

#include <doctest/doctest.h>

#include <chrono>
#include <sstream>

#include "documents/number_format.h"
#include "tests/config/dice.h"
#include "tests/fuzz/samples.h"

namespace browser_agent::documents {
namespace {

// Or why it cannot be read.
std::string text_of(const std::string& file) {
    std::ostringstream text;
    Transcript transcript(text);
    try {
        transcribe_office(Package::in_memory(file), transcript);
    } catch (const Error& error) {
        return error.what();
    }
    return std::string(trim(text.str()));
}

std::string sheet_text(const std::string& rows, samples::Workbook workbook = {}) {
    workbook.sheets = {{"A", rows}};
    return replace_all(text_of(samples::xlsx_of(workbook)), "## Sheet \"A\"\n", "");
}

std::string shown(std::string_view code, std::string_view stored, Epoch epoch = Epoch::Of1900) {
    return NumberFormat::parse(code).text_of(stored, epoch);
}

std::string run(const std::string& text, const std::string& properties = "") {
    return "<w:r><w:rPr>" + properties + "</w:rPr><w:t>" + text + "</w:t></w:r>";
}

std::string cell(const std::string& text, const std::string& properties = "") {
    return "<w:tc><w:tcPr>" + properties + "</w:tcPr><w:p>" + run(text) + "</w:p></w:tc>";
}

}  // namespace

TEST_CASE("a cell's format tells dates and times from numbers") {
    CHECK(shown("dd.mm.yyyy", "45352") == "2024-03-01");
    CHECK(shown("[$-409]mmm\\ d;@", "45352.75") == "2024-03-01");
    CHECK(shown("yyyy-mm-dd hh:mm:ss.000", "45352.749999999") == "2024-03-01 18:00:00");
    CHECK(shown("d/m/yy", "43890", Epoch::Of1904) == "2024-03-01");
    CHECK(shown("d/m/yy", "59") == "1900-02-28");
    CHECK(shown("d/m/yy", "61") == "1900-03-01");
    CHECK(shown("h:mm AM/PM", "0.5") == "12:00:00");
    CHECK(shown("[h]:mm", "1.5") == "36:00:00");
    CHECK(shown("mm:ss.00", "0.000723032407") == "00:01:02.470");
    CHECK(shown("00000", "1067") == "01067");
    CHECK(shown("00000", "1067.0") == "01067");
    CHECK(shown("000-00-0000", "12345678") == "012345678");
    for (const char* code : {"General", "0.00", "#,##0.00\\ \"days\"", "[Red]0.0", "0.00E+00", "0 \\m", "#,##0 USD",
                             "0.00 DM", "_-* #,##0_-;\\-* #,##0_-", "[$kr-414] 0", "0%", "@", "# ?/?"}) {
        INFO(code);
        CHECK(shown(code, "45352.5") == "45352.5");
    }
    CHECK(shown("General", "0.30000000000000004") == "0.3");
    CHECK(shown("General", "1.2E+3") == "1200");
    CHECK(shown("0", "12345678901234567") == "12345678901234567");
    CHECK(shown("d/m/yy", "-3") == "-3");
}

TEST_CASE("any moment that a spreadsheet stores reads back to the second") {
    Dice dice(19);
    for (int round = 0; round < 2000; ++round) {
        const std::time_t moment = static_cast<std::time_t>(dice.below(4'000'000'000));
        std::tm parts{};
        std::string expected(19, '\0');
        std::ignore = std::strftime(expected.data(), 20, "%F %T", gmtime_r(&moment, &parts));
        const double days = static_cast<double>(moment) / 86'400;
        CHECK(NumberFormat::built_in(22).text_of(fmt::format("{}", days + 25'569), Epoch::Of1900) == expected);
        CHECK(NumberFormat::built_in(22).text_of(fmt::format("{}", days + 24'107), Epoch::Of1904) == expected);
    }
}

TEST_CASE("each kind of cell keeps its value and its column") {
    const samples::Workbook book{
        .strings = "<si><t>plain</t></si><si><r><t>ri</t></r><r><t>ch_x000A_</t></r><rPh><t>no</t></rPh></si>",
        .styles = R"(<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf/><xf numFmtId="14"/></cellXfs>)"};
    CHECK(sheet_text(R"(<row r="1"><c r="B1" t="s"><v>0</v></c><c r="D1" t="s"><v>1</v></c></row>
        <row r="3"><c t="inlineStr"><is><t>a,"b"</t></is></c><c t="b"><v>1</v></c><c s="1"><v>45352</v></c>
          <c><f>A1+1</f><v>7</v></c><c t="str"><f>B1</f><v>1E3</v></c><c t="e"><v>#N/A</v></c><c s="1"/></row>)",
                     book) == ",plain,,\"rich\n\"\n\n\"a,\"\"b\"\"\",TRUE,2024-03-01,7,1E3,#N/A");
}

TEST_CASE("a formula that was never worked out does not read as 0 or as nothing") {
    CHECK(sheet_text("<row><c><f>1+1</f><v></v></c></row>").starts_with("#UNCOMPUTED(1+1)\n(Formulas"));
    CHECK(sheet_text("<row><c t='str'><f>1+1</f></c></row>").starts_with("#UNCOMPUTED(1+1)"));
    CHECK(sheet_text("<row><c t='str'><f>A2</f><v></v></c><c><v>1</v></c></row>") == ",1");
    const std::string zero = "<row><c><f>1-1</f><v>0</v></c></row>";
    CHECK(sheet_text(zero, {.settings = R"(<calcPr fullCalcOnLoad="1"/>)"}).starts_with("#UNCOMPUTED(1-1)"));
    CHECK(sheet_text(zero) == "0");
}

TEST_CASE("a damaged Office file is refused, and not read in part") {
    CHECK(sheet_text("<row><c t='s'><v>3</v></c></row>") == "is damaged: a cell's text is missing.");
    CHECK(sheet_text("<row><c r='ZZZZZZZZZZZZZZZZZZZ1'><v>3</v></c></row>").starts_with("is damaged"));
    CHECK(sheet_text("<row><c><v>3</v></row>").starts_with("is damaged"));
    CHECK(text_of(samples::zip_of({{"a.txt", "a"}})).starts_with("is a ZIP archive"));
    CHECK(contains(text_of(samples::zip_of({{"_rels/.rels", "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"}})), "DTD"));

    const std::string whole = samples::xlsx_of({.sheets = {{"A", "<row><c><v>731.42</v></c></row>"}}});
    Dice dice(7);
    for (int round = 0; round < 500; ++round) {
        std::string damaged = dice.toss() ? whole : whole.substr(0, 1 + dice.below(whole.size()));
        damaged[dice.below(damaged.size())] ^= static_cast<char>(1 + dice.below(255));
        const std::string text = text_of(damaged);
        CHECK_MESSAGE((text == "## Sheet \"A\"\n731.42" || text.starts_with("is ")), text);
    }
}

TEST_CASE("a Word document reads with its changes accepted, and its tables as CSV") {
    const std::string body =
        R"(<w:p><w:pPr><w:pStyle w:val="Heading1"/><w:tabs><w:tab w:pos="1"/></w:tabs></w:pPr>)" + run("Terms") +
        "</w:p><w:p>" + run("Pay ") + run("80", "<w:strike/>") + "<w:del>" + run("90") + "</w:del><w:ins>" + run("10") +
        "</w:ins>" + run("2", R"(<w:vertAlign w:val="superscript"/>)") + run("unseen", "<w:vanish/>") +
        R"(<w:r><w:footnoteReference w:id="2"/></w:r></w:p><w:tbl><w:tr>)" + cell("Item") + cell("Count") +
        cell("Sum") + "</w:tr><w:tr>" + cell("All, net", R"(<w:gridSpan w:val="2"/>)") + cell("12") + "</w:tr></w:tbl>";
    CHECK(text_of(samples::docx_of(body, R"(<w:footnote w:id="2"><w:p>)" + run("In euros") + "</w:p></w:footnote>")) ==
          "# Terms\nPay ~~80~~10^2[footnote 2]\n\n## Table 1\nItem,Count,Sum\n\"All, net\",,12\n\n\n"
          "## (footnotes)\n[footnote 2] In euros");
}

TEST_CASE("a Word form keeps its answers, and an equation its brackets") {
    const auto line = [](const std::string& content) {
        return text_of(samples::docx_of("<w:p>" + content + "</w:p>"));
    };
    const auto field = [](const std::string& data) {
        return "<w:r><w:fldChar><w:ffData>" + data + "</w:ffData></w:fldChar></w:r>";
    };
    CHECK(line(field("<w:checkBox><w:default w:val='0'/><w:checked/></w:checkBox>") + run("Yes") +
               field("<w:checkBox><w:default w:val='0'/></w:checkBox>") + run("No")) == "☒Yes☐No");
    CHECK(line(field("<w:ddList><w:result w:val='1'/><w:listEntry w:val='S'/><w:listEntry w:val='M'/></w:ddList>")) ==
          "M");
    CHECK(line(field("<w:textInput><w:default w:val='Name'/></w:textInput>") + run("Ann")) == "Ann");
    CHECK(line("<w:r><w:sym w:font='Wingdings' w:char='F0FE'/><c:chart/></w:r>") == "☑[chart]");
    CHECK(line("<m:f><m:num>" + run("a+b") + "</m:num><m:den><m:rad><m:deg/>" + run("2") + "</m:rad></m:den></m:f>") ==
          "(a+b)/(root(2))");
}

TEST_CASE("a Word table tells of cells that span rows, and a table in a cell keeps its columns") {
    const std::string inner =
        "<w:tbl><w:tr>" + cell("Debit") + cell("Credit") + "</w:tr><w:tr>" + cell("") + cell("5") + "</w:tr></w:tbl>";
    CHECK(text_of(samples::docx_of("<w:tbl><w:tr>" + cell("North", "<w:vMerge w:val='restart'/>") + "<w:tc>" + inner +
                                   "</w:tc></w:tr></w:tbl>")) ==
          "## Table 1\nNorth,\"Debit | Credit\n | 5\"\n(Cells that span rows, whose first row has the value: 1.)");
}

TEST_CASE("the notes on a sheet's cells follow it, and its drawings are told of") {
    const auto names = [](const std::string& type, const std::string& part) {
        return "<Relationships><Relationship Id='a' Type='" + type + "' Target='" + part + "'/></Relationships>";
    };
    const auto text_with = [&](const std::string& type, const std::string& content) {
        return text_of(samples::zip_of({{"_rels/.rels", names("officeDocument", "book.xml")},
                                        {"book.xml", "<workbook><sheet name='A' id='a'/></workbook>"},
                                        {"_rels/book.xml.rels", names("worksheet", "sheet.xml")},
                                        {"sheet.xml", "<worksheet><row><c><v>7</v></c></row></worksheet>"},
                                        {"_rels/sheet.xml.rels", names(type, "part.xml")},
                                        {"part.xml", content}}));
    };
    CHECK(text_with("comments", "<comments><comment ref='A1'><text><t>Do not pay</t></text></comment></comments>")
              .ends_with("\nNote on A1: Do not pay"));
    CHECK(text_with("drawing", "<wsDr/>").ends_with("(Its charts, pictures and text boxes are not read.)"));
}

}  // namespace browser_agent::documents
