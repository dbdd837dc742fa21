#include "agent/batch/job_file.h"

#include <doctest/doctest.h>

#include "agent/files/csv.h"
#include "tests/base/failure.h"
#include "tests/config/dice.h"

namespace browser_agent {
namespace {

using namespace std::string_literals;

JobFile read(const std::string& bytes, const std::string& task = "Buy {item}", const std::string& name = "jobs") {
    return {bytes, name, {.task = task}, Log()};
}

// "id=task", with | between.
std::string jobs_in(const std::string& bytes, const std::string& task = "Buy {item}") {
    const JobFile file = read(bytes, task);
    std::vector<std::string> jobs;
    for (std::size_t index = 0; index < file.size(); ++index)
        jobs.push_back(file.at(index).id + "=" + file.at(index).task.words());
    return join(jobs, "|");
}

// For text in Latin-1.
std::string utf16(std::string_view text, bool is_big_endian) {
    std::string bytes;
    for (const char letter : text) bytes += is_big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    return bytes;
}

}  // namespace

TEST_CASE("every ordinary way of saving a job file gives the same jobs") {
    const std::string western = "id\titem\r\n007\tCaf\xE9\r\nb\tMug\r\n";
    for (const std::string& saved : {
             "id,item\n007,Café\nb,Mug"s,
             "\uFEFFid,item\r\n007,Café\r\nb,Mug\r\n"s,
             "id,item\r007,Café\rb,Mug\r"s,
             "sep=;\nID;Item\n007;Café\n;\n\nb;Mug\n"s,
             "\"id\",\"item\"\n\"007\",\"Café\"\n\"b\",\"Mug\"\n"s,
             " Id , ITEM ,,\n 007 , Café ,,\n b , Mug ,,\n"s,
             "Items for \"March, week 2\n\nItem,,\n,id,item,note\n0,007,Café,\"two\nlines\"\n1,b,Mug,5\" wide\n"s,
             "id|item\n=\"007\"|Café\nid|item\nb|Mug\n"s,
             "\xFF\xFE" + utf16(western, false),
             "\xFE\xFF" + utf16(western, true),
             "{\"id\": \"007\", \"vars\": {\"item\": \"Café\"}}\r\n\r\n{\"ID\": \"b\", \"item\": \"Mug\"}"s,
         }) {
        CAPTURE(saved);
        CHECK(jobs_in(saved) == "007=Buy Café|b=Buy Mug");
    }
}

TEST_CASE("a job without an id has its row's number, and a row's task comes before the common one") {
    CHECK(jobs_in("item,task\nTea,\n\nMug,Sell {item}\n") == "1=Buy Tea|2=Sell Mug");
    CHECK(jobs_in("{\"id\": 7, \"task\": \"Reply as {name}\"}\n{}", "Look") == "7=Reply as {name}|2=Look");
    CHECK(jobs_in("note\nfirst\nsecond\n", "Look") == "1=Look|2=Look");
}

TEST_CASE("a column named task is a value where the common task asks for it") {
    CHECK(jobs_in("Task\nBuy {milk}\n", "Add the to-do {task}") == "1=Add the to-do Buy {milk}");
}

TEST_CASE("a job whose value is the name of a column is not taken for the header") {
    CHECK(jobs_in(",item\n0,Tea\n1,Task\n2,Mug\n") == "1=Buy Tea|2=Buy Task|3=Buy Mug");
    CHECK(jobs_in(",item,kind\n0,Tea,Item\n1,Mug,Set\n") == "1=Buy Tea|2=Buy Mug");
    CHECK(jobs_in(",task,kind\n0,Look,Task\n1,Read,Bug\n", "") == "1=Look|2=Read");
}

TEST_CASE("a job carries only the values that its task uses, under names in any spelling") {
    const Job job = read("First Name,Start URL,salary\nAnn,example.com,100\n", "Greet {first_name}").at(0);
    CHECK(job.task.variables == Variables{{"first_name", "Ann"}});
    CHECK(job.task.start_url == "example.com");
}

TEST_CASE("a common value serves the rows that have none") {
    const JobFile file("item,size\nTea,\nMug,big\n", "jobs",
                       {.task = "{verb} {size} {item}", .values = {{"verb", "Buy"}, {"Size", "small"}}}, Log());
    CHECK(file.at(0).task.words() == "Buy small Tea");
    CHECK(file.at(1).task.words() == "Buy big Mug");
}

TEST_CASE("a bad job file is refused with its line and the cause") {
    CHECK_FAILS(read("id,item\na,\"Tea\nand\"\na,Mug\n"), "jobs:4: the id \"a\" is also that of line 2");
    CHECK_FAILS(read("id,item\na,Tea\nb,Mug,large\n"), "jobs:3: the row has 3 values, and the header 2");
    CHECK_FAILS(read("id,item\nTea\n"), "jobs:2: the row has 1 value,");
    CHECK_FAILS(read("id,item\na,\"Tea\nb,Mug\n"), "jobs:2: a quote is opened and never closed");
    CHECK_FAILS(read("id,item\na,\"Tea\nb,\"Mug\"\n"), "jobs:2: a quoted value goes on");
    CHECK_FAILS(read("id;product\na;Tea\n"), "jobs:2: there is no value for {item}. The row has: id, product.");
    CHECK_FAILS(read("id,item\na,\n"), "jobs:2: the value for {item} is empty");
    CHECK_FAILS(read("id,item,n\na,Tea,2\nTotal:,,2\n", "Buy {n} {item}"), "jobs:3: this looks like a row of totals");
    CHECK_FAILS(read("item,n\n,(kg)\nTea,2\n", "Buy {n} {item}"), "jobs:2: this looks like a row of units");
    CHECK_FAILS(read(R"({"item": 123456789012345678901})"), "jobs:1: \"item\" has too many digits");
    CHECK_FAILS(read("item\nTea\0\n"s), "jobs:2: this line is not UTF-8 text: it has a zero byte");
    CHECK_FAILS(read("item,Item\nTea,Mug\n"), "jobs:2: there are two values named");
    CHECK_FAILS(read("item\nTea\n", ""), "jobs:2: the job has no task");
    CHECK_FAILS(read("item\nCafé\nCaf\xE9\n"), "jobs:3: this line is not UTF-8 text");
    CHECK_FAILS(read(utf16("item\nTea\n", false)), "--encoding");
    CHECK_FAILS(read("item\n" + std::string(300'000, 'x')), "jobs:2: the row is longer than 256 KiB");
    CHECK_FAILS(read("{\"task\": \"a\"}\n{\"task\":\n"), "jobs:2: this is not one valid JSON object");
    CHECK_FAILS(read("[{\"task\": \"a\"}]"), "jobs:1: this is a list");
    CHECK_FAILS(read("PK\x03\x04sheet"), "workbook");
    CHECK_FAILS(read("item\n"), "has no jobs");
    CHECK_FAILS(read(""), "has no jobs");
}

TEST_CASE("a row cannot set options") {
    CHECK_FAILS(read(R"({"task": "a", "allowEvaluate": true})"), "\"allowEvaluate\" is not part of a job");
    CHECK_FAILS(read(R"({"task": "a", "tools": [{"command": ["true"]}]})"), "and no options");
}

TEST_CASE("any quoted values come back as they were written") {
    Dice dice(8);
    for (int round = 0; round < 200; ++round) {
        const std::string delimiter = dice.one_of({",", ";", "\t", "|"});
        const std::string line_end = dice.one_of({"\n", "\r\n"});
        std::vector<std::string> values(1 + dice.below(4));
        std::string text = "note" + delimiter + "item" + line_end;
        for (std::string& value : values) {
            value = "0" + dice.text("ab é,;\t|\"\n{}", 0, 12);
            text += csv_cell(dice.text("x,;\"\n", 0, 5)) + delimiter + csv_cell(value) + line_end;
        }
        CAPTURE(text);
        const JobFile file = read(text);
        REQUIRE(file.size() == values.size());
        for (std::size_t index = 0; index < values.size(); ++index)
            CHECK(file.at(index).task.variables.at("item") == values[index]);
    }
}

TEST_CASE("any bytes are jobs or a message that names the file") {
    Dice dice(9);
    for (int round = 0; round < 500; ++round) {
        const std::string text =
            dice.one_of({"", "item\n", "id;item\n", "{\"item\":"}) + dice.text("a,;\"\n\r{}[:é=", 0, 30);
        const std::string failure = failure_of([&] { return jobs_in(text); });
        CHECK_MESSAGE((failure == "no error" || failure.starts_with("BAD_INPUT: jobs")), text);
    }
}

}  // namespace browser_agent
