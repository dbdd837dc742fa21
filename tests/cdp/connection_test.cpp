#include "cdp/protocol/connection.h"

#include <doctest/doctest.h>
#include <unistd.h>

#include <random>

#include "base/error.h"
#include "cdp/transport/pipe.h"

namespace browser_agent::testing {
namespace {

using namespace std::string_literals;

// The test plays the browser's end of the pipes.
struct Wire {
    void say(const std::string& bytes) const { REQUIRE(write_all(messages.writer.number(), bytes)); }

    [[nodiscard]] std::string failure_of(const Reply& reply) const {
        try {
            connection.wait(progress, [&] { return reply.arrived(); });
            return to_text(reply.take());
        } catch (const Error& error) {
            return std::string(code_name(error.code()));
        }
    }

    Pipe commands = Pipe::open();
    Pipe messages = Pipe::open();
    Connection connection{std::make_unique<PipeTransport>(std::move(messages.reader), std::move(commands.writer))};
    Progress progress{5min};
};

}  // namespace

TEST_CASE_FIXTURE(Wire, "events come whole and in order however the stream is cut") {
    std::vector<std::string> sent;
    std::vector<std::string> received;
    const auto subscription =
        connection.listen([&](const BrowserEvent& event) { received.push_back(text_at(event.params, "text")); });
    std::mt19937 random(7);
    std::string stream;
    for (int number = 0; number < 200; ++number) {
        sent.push_back(std::string(random() % 3000, 'x') + "é" + std::to_string(number));
        stream += to_text({{"method", "Test.event"}, {"params", {{"text", sent.back()}}}}) + '\0';
        if (number % 50 == 0) stream += "{damaged\0"s;
    }
    for (std::size_t at = 0, length = 0; at < stream.size(); at += length) {
        length = 1 + random() % 9000;
        say(stream.substr(at, length));
    }
    REQUIRE(connection.wait(progress, [&] { return received.size() == sent.size(); }));
    CHECK(received == sent);
}

TEST_CASE_FIXTURE(Wire, "replies find their commands in any order, with lone surrogates repaired") {
    const Reply first = connection.send("", "Test.first");
    const Reply second = connection.send("", "Test.second");
    say(R"({"id":2,"result":{"text":"cut \ud83d"}})"
        "\0"s +
        R"({"id":1,"error":{"code":-32000,"message":"No node with given id found"}})"
        "\0"s);
    CHECK(failure_of(second) == "{\"text\":\"cut \uFFFD\"}");
    CHECK(failure_of(first) == "PAGE_CHANGED");
}

TEST_CASE_FIXTURE(Wire, "a reply that is too large or too deep fails its command, and the next is read") {
    const Reply large = connection.send("", "Test.large");
    const Reply deep = connection.send("", "Test.deep");
    const Reply usual = connection.send("", "Test.usual");
    say(R"({"id":1,"result":")" + std::string(Transport::max_message_bytes + (1 << 20), 'x') + "\"}\0"s);
    say(R"({"id":2,"result":)" + std::string(max_json_depth, '[') + std::string(max_json_depth, ']') + "}\0"s);
    say(R"({"id":3,"result":3})" + "\0"s);
    CHECK(failure_of(large) == "RESOURCE_LIMIT_EXCEEDED");
    CHECK(failure_of(deep) == "RESOURCE_LIMIT_EXCEEDED");
    CHECK(failure_of(usual) == "3");
}

TEST_CASE_FIXTURE(Wire, "a refusal that is not known to mean that something went away is no change of the page") {
    const Reply reply = connection.send("", "Test.refused");
    say(R"({"id":1,"error":{"code":-32000,"message":"Not allowed"}})"
        "\0"s);
    CHECK(failure_of(reply) == "ACTION_OUTCOME_UNKNOWN");
}

TEST_CASE_FIXTURE(Wire, "a waiter is woken when its session or the browser goes") {
    const Reply in_tab = connection.send("tab", "Test.never");
    const Reply in_browser = connection.send("", "Test.never");
    say(R"({"method":"Target.detachedFromTarget","params":{"sessionId":"tab"}})"
        "\0"s);
    CHECK(failure_of(in_tab) == "PAGE_CHANGED");
    messages.writer.close();
    CHECK(failure_of(in_browser) == "BROWSER_UNAVAILABLE");
}

TEST_CASE_FIXTURE(Wire, "sending does not block on a browser that is not reading, and loses nothing") {
    const std::string text(500'000, 'x');
    connection.send("", "Test.large", {{"text", text}});
    std::string received;
    for (std::string block(65536, ' '); !received.ends_with('\0');) {
        received.append(block, 0, read(commands.reader.number(), block.data(), block.size()));
    }
    received.pop_back();
    CHECK(Json::parse(received)["params"]["text"] == text);
}

}  // namespace browser_agent::testing
