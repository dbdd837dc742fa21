#include "agent/files/csv.h"
#include "tests/agent/files/filing.h"
#include "tests/config/dice.h"
#include "tests/fuzz/samples.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Filing, "only downloads, written files and offered files are read, wherever a path or a link leads") {
    const fs::path home = folder.path();
    make_directories(home / "offered/inner");
    write_atomically(home / "private", "Private");
    write_atomically(home / "offered/inner/order.txt", "Order");
    fs::create_symlink(home / "private", home / "offered/link");
    fs::create_directory_symlink(home, home / "offered/up");
    offered = {home / "offered"};
    download("half.crdownload", "Half");
    for (const std::string& name : Words{home / "private", "../private", "link", "up/private", "offered/../private",
                                         home / "offered/link", "half.crdownload", "", "/"}) {
        INFO(name);
        CHECK(refusal_of([&] { return text_of(name); }).starts_with("NOT_PERMITTED"));
    }
    for (const std::string& name : Words{"order.txt", "inner/order.txt", home / "offered/./inner/order.txt"})
        CHECK(text_of(name) == "Order");
}

TEST_CASE_FIXTURE(Filing, "a download and a written file of one name are not taken for each other") {
    files.write("a.txt", "written", WriteMode::Replace);
    CHECK(text_of("a.txt") == "written");
    download("a.txt", "downloaded");
    CHECK(refusal_of([&] { return text_of("a.txt"); }).starts_with("NOT_UNIQUE"));
    CHECK(text_of("files/a.txt") == "written");
    CHECK(text_of("downloads/a.txt") == "downloaded");
}

TEST_CASE_FIXTURE(Filing, "files are written only in their folder, and are there for the next process") {
    files.write("notes/a.md", "one", WriteMode::Append);
    fs::create_directory_symlink(folder.path(), folder.path() / "files/up");
    const auto write = [&](const std::string& name) {
        return refusal_of([&] { return files.write(name, "x", WriteMode::Replace); });
    };
    for (const std::string& name : Words{"../x", "notes/../../x", folder.path() / "x", "up/x", "~/x"})
        CHECK(write(name).starts_with("NOT_PERMITTED"));
    for (const char* name : {"", ".", "notes/", ".hidden", "-rf", "a\nb", "table.xlsx"})
        CHECK_MESSAGE(write(name).starts_with("INVALID_ACTION"), write(name));
    CHECK(write("notes").starts_with("TOOL_FAILED"));

    RunFiles later(RunFiles::Folders::in(folder.path()), offered, secrets, environment);
    CHECK(read_file(later.write("notes/a.md", " two", WriteMode::Append).path) == "one two");
    CHECK(later.written() == std::vector{folder.path() / "files/notes/a.md"});
}

TEST_CASE_FIXTURE(Filing, "no cell of a written table is a formula, in however many pieces it comes") {
    CHECK(read_file(files.write("a.csv", "a,-1.5,\"-1,5\",=1,\"@x\"\n", WriteMode::Replace).path) ==
          "a,-1.5,\"-1,5\",'=1,\"'@x\"\n");
    Dice dice(5);
    for (int round = 0; round < 200; ++round) {
        const char delimiter = ",;\t"[dice.below(3)];
        Words cells;
        for (int count = 0; count < 4; ++count) {
            const std::string cell = dice.text("=+-@1a, \"\n", 0, 5);
            const bool is_plain = cell.find_first_of(",\"\n") == std::string::npos && dice.toss();
            cells.push_back(is_plain ? cell : '"' + replace_all(cell, "\"", "\"\"") + '"');
        }
        const std::string row = join(cells, {&delimiter, 1}) + '\n';
        const std::size_t cut = dice.below(row.size());
        files.write("b.csv", row.substr(0, cut), WriteMode::Replace);
        const std::string written = read_file(files.write("b.csv", row.substr(cut), WriteMode::Append).path);
        INFO(written);
        const auto read = first_csv_row(written, delimiter).cells;
        CHECK(read.size() == 4);
        for (const std::string& cell : read) {
            const std::string_view text = trim(cell);
            const bool is_number =
                text.find_first_of("+-") == 0 && text.find_first_not_of("1,", 1) == std::string::npos;
            CHECK((text.find_first_of("=+-@") != 0 || is_number));
        }
    }
}

TEST_CASE_FIXTURE(Filing, "a secret is not written, also in two pieces or as a name") {
    add_secret("Zq7xKwVm4tRb");
    files.write("Zq7xKwVm4tRb.txt", "a Zq7xKw", WriteMode::Replace);
    const NamedPath file = files.write("Zq7xKwVm4tRb.txt", "Vm4tRb b", WriteMode::Append);
    CHECK(file.name == "{{password}}.txt");
    CHECK(read_file(file.path) == "a {{password}} b");
}

TEST_CASE_FIXTURE(Filing, "a download that holds a secret, or could hide one, is not given to another site") {
    using namespace std::string_literals;
    const auto packings = [](const std::string& word) {
        std::string wide = "\xFF\xFE";
        for (const char letter : word) wide += {letter, '\0'};
        const std::string run =
            "<w:r><w:t>" + word.substr(0, 5) + "</w:t></w:r><w:r><w:t>" + word.substr(5) + "</w:t></w:r>";
        return Words{
            std::string((1 << 20) - 5, ' ') + word,
            to_base64(word),
            wide,
            samples::zip_of({{"a.txt", word}}),
            samples::docx_of("<w:p>" + run + "</w:p>"),
            samples::xlsx_of({.sheets = {{"A", ""}}, .strings = "<si><t>" + word + "</t></si>"}),
            samples::pdf_of({"BT /F1 12 Tf 72 700 Td (" + word.substr(0, 5) + ") Tj (" + word.substr(5) + ") Tj ET"})};
    };
    add_secret("Zq7xKwVm4tRb");
    const auto upload = [&](const std::string& bytes, const std::string& origin = "https://other.example") {
        download("file", bytes);
        return refusal_of([&] { return files.for_upload("file", origin, progress).value(); });
    };
    for (const std::string& bytes : packings("Zq7xKwVm4tRb")) CHECK_HOLDS(upload(bytes), "holds a secret");
    const std::string slides =
        samples::zip_of({{"_rels/.rels", "<a><Relationship Type='officeDocument' Target='a.xml'/></a>"},
                         {"a.xml", "<p>Zq7xKwVm4tRb</p>"}});
    CHECK_HOLDS(upload(slides, "https://shop.example"), "holds a secret");
    for (const std::string& bytes : packings("Nothing much")) CHECK(upload(bytes) == "ok");
    for (const std::string& bytes :
         {"\x1F\x8B\0"s, samples::zip_of({{"a.zip", samples::zip_of({{"a", "b"}})}}), "%PDF-"s}) {
        CHECK_HOLDS(upload(bytes), "cannot be searched");
        CHECK(upload(bytes, "https://shop.example") == "ok");
    }
}

}  // namespace browser_agent::testing
