#include "tests/agent/code_mode/scripting.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Scripting, "rows that a program writes read back as they were, in each format") {
    open("");
    CHECK(value_of(R"(
        const rows = [{name: '=1+1', phone: '+49 30 1'}, {name: 'a,"b"\né', phone: '-1.5'}], same = [];
        for (const path of ['a.csv', 'a.tsv', 'a.json', 'a.jsonl']) {
          for (const row of rows) await files.write(path, [row], {append: true});
          same.push(JSON.stringify(await files.rows(path)) == JSON.stringify(rows));
        }
        return [same, await files.read('a.csv'), (await files.list()).map(file => file.source)[0]])") ==
          R"([[true,true,true,true],"name,phone\n'=1+1,'+49 30 1\n\"a,\"\"b\"\"\né\",-1.5\n","written"])");
    CHECK(value_of(R"(for (const n of [1, 2]) await files.write('./files/d.csv', [{n}], {append: true});
                      return files.read('d.csv'))") == R"("n\n1\n2\n")");
    CHECK(value_of(R"(await files.write('b.json', '{"items": [{"id": 12345678901234567891, "n": 1e21}]}');
                      return files.rows('b.json'))") == R"([{"id":"12345678901234567891","n":1e+21}])");
    CHECK(error_of("await files.write('b.json', [{id: 2}], {append: true})") == "SCRIPT_ERROR");
    CHECK(error_of("await files.write('c.csv', files.rows('a.csv'))") == "SCRIPT_ERROR");
    CHECK(error_of("await files.read('/etc/hostname')") == "NOT_PERMITTED");
    CHECK(error_of("await files.write('../c.txt', '')") == "NOT_PERMITTED");
}

TEST_CASE_FIXTURE(Scripting, "rows that are added to a file at the same time are all kept") {
    open("");
    CHECK(value_of(R"(await Promise.all([1, 2, 3].map(n => files.write('a.csv', [{n}], {append: true})));
                      return files.read('a.csv'))") == R"("n\n1\n2\n3\n")");
}

TEST_CASE_FIXTURE(Scripting, "a value is written whole or refused") {
    open("");
    for (const char* name : {"a.csv", "a.json", "a.jsonl"})
        CHECK(error_of(fmt::format("await files.write('{}', [{{url: tab.url()}}])", name)) == "SCRIPT_ERROR");
    CHECK(value_of("await files.write('b.json', new Set([1, 2])); return files.rows('b.json')") == "[1,2]");
    CHECK(error_of("await files.write('b.json', {n: 3}, {append: true})") == "SCRIPT_ERROR");
}

TEST_CASE_FIXTURE(Scripting, "a file that is larger than a message is written and read whole") {
    open("");
    CHECK(value_of(R"(
        const text = 'x' + '😀'.repeat(4e5);
        await Promise.all(['a.txt', 'b.txt'].map(path => files.write(path, text)));
        await files.write('c.csv', Array.from({length: 1e5}, (_, n) => ({n, pad: 'some words'})));
        let sum = 0;
        for await (const {n} of files.rows('c.csv')) sum += Number(n);
        return [await files.read('b.txt') == text, sum])") == "[true,4999950000]");
}

TEST_CASE_FIXTURE(Scripting, "a program opens an address as a link gives it") {
    site.page("/list", "Listed");
    open("");
    CHECK(value_of("await page.goto('/list'); await tab.goto('?page=2'); return tab.url()") ==
          in_quotes(site.url("/list?page=2")));
    CHECK(value_of("for (page = 1; page < 3; page++); return page") == "3");
}

}  // namespace browser_agent::testing
