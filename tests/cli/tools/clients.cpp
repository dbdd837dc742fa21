#include "tests/cli/tools/clients.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "tests/support/built_program.h"

namespace browser_agent::testing {
namespace {

constexpr Duration timeout = 2min;

}  // namespace

McpClient::McpClient(Program& program, Era era, Json capabilities)
    : era_(era),
      capabilities_(std::move(capabilities)),
      stream_(output_.reader.number(), input_.writer.number(), max_file_bytes) {
    const Descriptor errors(::open(program.write("mcp.log", "").c_str(), O_WRONLY | O_CLOEXEC));
    const std::string config = program.write("mcp.json", to_text(program.options));
    process_.emplace(Command{{"env", "-C", program.home(), built_program(), "mcp", "--config", config},
                             program.environment,
                             {{0, input_.reader.number()}, {1, output_.writer.number()}, {2, errors.number()}}});
    output_.writer.close();
    if (era_ != Era::Handshake) return;
    std::ignore = request("initialize", {{"protocolVersion", "2025-11-25"}, {"capabilities", capabilities_}});
    send_line(R"({"jsonrpc": "2.0", "method": "notifications/initialized"})");
}

McpClient::~McpClient() {
    leave();
}

void McpClient::send_line(const std::string& line) const {
    if (!write_all(input_.writer.number(), line + '\n')) throw std::runtime_error("The server takes no input.");
}

int McpClient::send(const std::string& method, Json params) {
    if (era_ == Era::Stateless) {
        params["_meta"]["io.modelcontextprotocol/protocolVersion"] = "2026-07-28";
        params["_meta"]["io.modelcontextprotocol/clientCapabilities"] = capabilities_;
    }
    stream_.send({{"jsonrpc", "2.0"}, {"id", ++last_id_}, {"method", method}, {"params", params}});
    return last_id_;
}

int McpClient::start_tool(const std::string& name, const Json& arguments) {
    return send("tools/call", {{"name", name}, {"arguments", arguments}});
}

Json McpClient::receive(const std::function<bool(const Json&)>& is_wanted) {
    while (true) {
        if (const auto found = std::ranges::find_if(unread, is_wanted); found != unread.end()) {
            Json message = *found;
            unread.erase(found);
            return message;
        }
        const auto message = stream_.receive(Progress(timeout));
        if (!message || text_at(*message, "jsonrpc") != "2.0")
            throw std::runtime_error("The server ended, or printed something that is not a message.");
        unread.push_back(*message);
    }
}

Json McpClient::response_to(const Json& id) {
    while (true) {
        Json message = receive([&](const Json& each) {
            return text_at(each, "method") == "elicitation/create" || (each.contains("id") && each["id"] == id);
        });
        if (!message.contains("method")) return message;
        stream_.send(
            {{"jsonrpc", "2.0"}, {"id", message["id"]}, {"result", person(text_at(message["params"], "message"))}});
    }
}

Json McpClient::request(const std::string& method, const Json& params) {
    return response_to(send(method, params));
}

Json McpClient::tool(const std::string& name, const Json& arguments) {
    Json params{{"name", name}, {"arguments", arguments}};
    while (true) {
        Json result = request("tools/call", params).at("result");
        if (text_at(result, "resultType") != "input_required") return result;
        params["requestState"] = result.at("requestState");
        for (const auto& [key, asked] : result.at("inputRequests").items())
            params["inputResponses"][key] = person(text_at(asked["params"], "message"));
    }
}

int McpClient::leave() {
    input_.writer.close();
    return process_.value().wait(Progress(timeout)).value_or(-1);
}

Json data_in(const Json& result) {
    return result.contains("structuredContent") ? result["structuredContent"]
                                                : member(member(result, "_meta"), "browser-agent/data");
}

std::string code_in(const Json& result) {
    return flag_at(result, "isError") ? text_at(data_in(result).at("error"), "code") : "ok";
}

std::string text_in(const Json& result) {
    return text_at(result.at("content").at(0), "text");
}

std::string connection_in(const Json& result) {
    return result.at("structuredContent").at("connectionId").get<std::string>();
}

int index_in(const std::string& text, const std::string& name) {
    return View{.text = text}.index_of(name);
}

Shell::~Shell() {
    for (const std::string& name : split(tab({"list"}).output, "\n")) tab({"close", "--browser", name});
}

Run Shell::tab(Words words, std::string_view input) {
    words.insert(words.begin(), "tab");
    return call(words, input);
}

Run Shell::open(const std::string& url, const Words& flags) {
    Words words{"open", url, "--config", write("tab.json", to_text(options))};
    words.insert(words.end(), flags.begin(), flags.end());
    return tab(words);
}

fs::path Shell::socket_folder() const {
    return temporary_directory() / fmt::format("browser-agent-tab-{}", geteuid());
}

}  // namespace browser_agent::testing
