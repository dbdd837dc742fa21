#include "agent/files/table_reader.h"

#include "tests/agent/files/filing.h"
#include "tests/config/dice.h"
#include "tests/fuzz/samples.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

struct Tables : Filing {
    // The header first.
    std::vector<Cells> rows_in(std::string_view bytes, const TableChoice& choice = {}) {
        const std::string name = std::to_string(++count);
        download(name, bytes);
        TableReader table(files.open(name, progress), choice);
        std::vector<Cells> all{table.columns()};
        for (auto rows = table.next_rows(); !rows.empty(); rows = table.next_rows())
            all.insert(all.end(), rows.begin(), rows.end());
        account = table.account();
        return all;
    }
    std::string read(std::string_view bytes, const TableChoice& choice = {}) {
        std::string text;
        const std::string refusal = refusal_of([&] { return text = to_text(rows_in(bytes, choice)); });
        return refusal == "ok" ? text : refusal;
    }

    int count = 0;
    std::string account;
};

}  // namespace

TEST_CASE_FIXTURE(Tables, "a table reads the same with any delimiter, line end, title and quoting") {
    Dice dice(11);
    for (int round = 0; round < 300; ++round) {
        const std::string delimiter = dice.one_of({",", ";", "\t", "|"});
        const std::string line_end = dice.one_of({"\n", "\r\n", "\r"});
        const bool quotes_all = dice.toss();
        std::vector<Cells> table{{"name", "sum", "note"}};
        for (std::size_t rows = round == 0 ? 60'000 : 2 + dice.below(8); rows > 0; --rows) {
            table.push_back({dice.text("abé", 1, 5), dice.one_of({"1,5", "-2.50", "1,234.5", "007"}),
                             dice.toss() ? "" : "x" + dice.text("a,;|\t\"\n ", 0, 6) + "y"});
        }
        std::string text = dice.one_of({"", "\xEF\xBB\xBF"});
        for (const std::string& title :
             {"Report, March 2024" + line_end, "Account" + delimiter + "4711" + line_end, line_end})
            text += dice.toss() ? title : "";
        for (Cells row : table) {
            for (std::string& cell : row) {
                if (quotes_all || cell.find_first_of(delimiter + "\"\n") != std::string::npos)
                    cell = '"' + replace_all(replace_all(cell, "\"", "\"\""), "\n", line_end) + '"';
            }
            text += join(row, delimiter) + line_end;
        }
        if (dice.toss()) text.resize(text.size() - line_end.size());
        INFO(shorten(text, 500));
        CHECK((rows_in(text) == table));
    }
}

TEST_CASE_FIXTURE(Tables, "a table that could be misread is refused with the remedy") {
    CHECK_HOLDS(read("name,sum\nAnn,1\nBob,1,234\nCy,3\n"), "row 3: it has 3 values, and the header 2");
    CHECK_HOLDS(read("name,sum\nAnn,1,200\nBob,1,234\n"), "{header: N}");
    CHECK_HOLDS(read("sum\n1,5\n2,5\n"), "{header: N}");
    CHECK_HOLDS(read("Ann,12\nBob,13\n"), "{header: 0}");
    CHECK_HOLDS(read("name,sum\n\"Ann,1\nBob,2\n"), "row 2: a quote is opened and never closed");
    CHECK_HOLDS(read("<!doctype html><p>Sign in, please"), "is HTML");
    CHECK(read("name,body\nAnn,</html>\n") == R"([["name","body"],["Ann","</html>"]])");
    CHECK(read("Ann,12\n", {.header = 0}) == R"([[],["Ann","12"]])");
    CHECK(read("sum\n1,5\n", {.delimiter = ';'}) == R"([["sum"],["1,5"]])");
}

TEST_CASE_FIXTURE(Tables, "no column is lost to a like name, and the account tells of titles and totals") {
    CHECK(read("sep=;\n;a;a;2024\n1;=\"007\";'=x;\n;a;a;2024\n2\n") ==
          R"([["column 1","a","a 2","2024"],["1","007","=x",""],["2","","",""]])");
    std::ignore = read("Sales\n\nitem,sum\nTea,1\nMug,2\nTotal,3\n");
    CHECK_HOLDS(account,
                R"(3 rows under ["item","sum"], from ["Tea","1"] to ["Total","3"]. Left out above the header: )"
                R"(["Sales"]. Rows among them that look like totals: 1.)");
}

TEST_CASE_FIXTURE(Tables, "headings over groups of columns are a title, and numbers that need care are pointed out") {
    CHECK(read("Who,,Sums\nname,day,sum\nAnn,2024-03-01,1\nBob,01.03.2024,(7.25)\n")
              .starts_with(R"([["name","day","sum"],)"));
    CHECK_HOLDS(account, R"-(misread values such as ["(7.25)"].)-");
}

TEST_CASE_FIXTURE(Tables, "a sheet is chosen by its name or number, and else is the first that shows anything") {
    const auto sheet = [](const std::string& heading) {
        return "<row><c t='str'><v>" + heading + "</v></c></row><row><c><v>1</v></c></row>";
    };
    const std::string book =
        samples::xlsx_of({.sheets = {{"A", ""}, {"_b", sheet("b")}, {"c", sheet("c")}, {"d", sheet("d")}}});
    CHECK(read(book) == R"([["c"],["1"]])");
    CHECK_HOLDS(account, R"(has 4 tables: "A", "_b", "c", "d". Pass {sheet} for others than "c")");
    CHECK(read(book, {.sheet = "D"}) == R"([["d"],["1"]])");
    CHECK(read(book, {.sheet = "2"}) == R"([["b"],["1"]])");
    CHECK(read(book, {.sheet = "A"}) == "[[]]");
    CHECK_HOLDS(read(book, {.sheet = "e"}), "NOT_FOUND");
}

}  // namespace browser_agent::testing
