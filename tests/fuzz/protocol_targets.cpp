// What a browser and an MCP client send.
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>
#include <set>
#include <string>

#include "base/text.h"
#include "base/text/encoding.h"
#include "cdp/protocol/connection.h"
#include "cdp/transport/pipe.h"
#include "cli/mcp/server.h"
#include "tests/fuzz/targets.h"

namespace browser_agent::fuzz {
namespace {

void check_json(std::string_view input) {
    const auto value = parse_json(input);
    if (value) require(parse_json(value->dump()) == value, "a value reads back as it was printed");
    std::ignore = unless_refused(Code::BadInput, [&] { return parse_written_json(input, "file"); });

    // The same bytes as the code units of a page's string, which need not be valid UTF-16.
    const std::string units(input.substr(0, input.size() / 2 * 2));
    std::string escaped;
    for (std::size_t at = 0; at < units.size(); at += 2) {
        escaped += fmt::format("\\u{:02x}{:02x}", static_cast<unsigned char>(units[at]),
                               static_cast<unsigned char>(units[at + 1]));
    }
    const auto pair = parse_json(fmt::format(R"(["\udc00", "{}"])", escaped));
    require(pair && is_utf8(pair->at(1).get<std::string>()), "any code units read as UTF-8");
    const auto text = unless_refused(Code::BadInput, [&] { return decode_text("\xFE\xFF" + units, "units"); });
    if (text) require(pair->at(1) == *text, "repair leaves whole pairs alone");
}

// The browser's end of a transport. Each write arrives as a read of its own, so messages are cut where it is.
class BrowserEnd {
public:
    std::unique_ptr<Transport> connect() {
        std::array<int, 2> ends{};
        require(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0, "a socket can be opened");
        socket_ = Descriptor(ends[0]);
        return std::make_unique<PipeTransport>(Descriptor(ends[1]), Descriptor(open("/dev/null", O_WRONLY)));
    }

    void send_and_close(std::string_view bytes) {
        const std::size_t piece = bytes.size() / 8 + 1;
        for (std::size_t at = 0; at < bytes.size(); at += piece)
            require(write_all(socket_.number(), bytes.substr(at, piece)), "the socket takes the input");
        socket_.close();
    }

private:
    Descriptor socket_;
};

// Returns how many of the messages are events.
std::size_t check_framing(std::string_view bytes) {
    BrowserEnd browser;
    const auto transport = browser.connect();
    browser.send_and_close(bytes);
    std::size_t events = 0;
    while (const auto message = transport->receive()) {
        require(*message == bytes.substr(0, bytes.find('\0')) && message->size() < bytes.size(),
                "messages arrive whole and in order");
        bytes.remove_prefix(message->size() + 1);
        if (const Json value = parse_json(*message).value_or(Json()); value.is_object() && !value.contains("id"))
            ++events;
    }
    require(bytes.find('\0') == std::string_view::npos, "only an unfinished message is lost");
    return events;
}

// A line feed stands for the zero byte that ends a message, so that the corpus can be read.
void check_cdp(std::string_view input) {
    std::string bytes(input);
    std::ranges::replace(bytes, '\n', '\0');
    const std::size_t events = check_framing(bytes);

    BrowserEnd browser;
    Connection connection(browser.connect());
    std::size_t heard = 0;
    const auto subscription = connection.listen([&](const BrowserEvent&) { ++heard; });
    const Reply reply = connection.send("tab", "Page.enable");
    browser.send_and_close(bytes);
    try {
        connection.wait(Progress(1min), [] { return false; });
    } catch (const Error& error) {
        require(contains(error.what(), "exited"), "no message breaks the connection");
    }
    require(connection.locked([&] { return heard; }) == events, "each event is heard once");
    try {
        if (reply.arrived()) std::ignore = reply.take();
    } catch (const Error& error) {
        require(!error.ends_run(), "a failed command does not end the run");
    }
}

constexpr std::size_t longest_mcp_line = 1000;

// All that a server sends for these lines. It has no browser and no model, so no call reaches anything.
std::vector<Json> mcp_answers_to(std::string_view lines) {
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
    const File input(std::tmpfile(), std::fclose);
    const File output(std::tmpfile(), std::fclose);
    require(input && output && write_all(fileno(input.get()), lines), "temporary files can be written");
    lseek(fileno(input.get()), 0, SEEK_SET);

    Options options;
    options.browser_path = "/no/browser";
    options.model = "no/model";
    ToolServer tool_server({.resources = {options}});
    MessageStream stream(fileno(input.get()), fileno(output.get()), longest_mcp_line);
    mcp::Server(tool_server, stream).serve({});

    lseek(fileno(output.get()), 0, SEEK_SET);
    MessageStream client(fileno(output.get()), -1, std::size_t{1} << 20);
    std::vector<Json> answers;
    while (auto answer = client.receive(Progress(1min))) answers.push_back(std::move(*answer));
    return answers;
}

// A tool call is not: the end of the input cancels it.
bool is_owed_an_answer(const Json& request) {
    const Json& id = member(request, "id");
    const std::string method = text_at(request, "method");
    return (id.is_string() || id.is_number_integer()) && !method.empty() && method != "tools/call";
}

void check_mcp(std::string_view input) {
    std::multiset<std::string> answered;
    for (const Json& answer : mcp_answers_to(input)) {
        require(text_at(answer, "jsonrpc") == "2.0" && answer.contains("result") != answer.contains("error"),
                "each line that is sent is a JSON-RPC response");
        const Json& error = member(member(member(answer, "result"), "structuredContent"), "error");
        require(!text_at(error, "message").starts_with("Internal error"), "no arguments cause an internal error");
        answered.insert(to_text(member(answer, "id")));
    }
    while (!input.empty()) {
        const std::string_view line = take_line(input);
        const Json request = parse_json(line).value_or(Json());
        if (line.size() > longest_mcp_line || !is_owed_an_answer(request)) continue;
        require(!answered.extract(to_text(request["id"])).empty(), "each request is answered");
    }
}

}  // namespace

std::vector<Target> protocol_targets() {
    return {{"json", check_json}, {"cdp", check_cdp}, {"mcp", check_mcp}};
}

}  // namespace browser_agent::fuzz
