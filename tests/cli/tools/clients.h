// The two ways in which another agent borrows the built program's browser.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/serving/message_stream.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

// Starts `mcp` with the program's options.
class McpClient {
public:
    enum class Era : std::uint8_t { Handshake, Stateless, Unstated };

    explicit McpClient(Program& program, Era era = Era::Handshake, Json capabilities = Json::object());
    McpClient(const McpClient&) = delete;
    McpClient& operator=(const McpClient&) = delete;
    ~McpClient();

    void send_line(const std::string& line) const;
    // Returns the request's id.
    int send(const std::string& method, Json params = Json::object());
    int start_tool(const std::string& name, const Json& arguments = Json::object());
    // The first message that is wanted, also among those that came earlier.
    [[nodiscard]] Json receive(const std::function<bool(const Json&)>& is_wanted);
    [[nodiscard]] Json response_to(const Json& id);
    [[nodiscard]] Json request(const std::string& method, const Json& params = Json::object());

    // The result. Its questions get what `person` says, in either era.
    Json tool(const std::string& name, const Json& arguments = Json::object());
    // Closes stdin, and gives the exit status.
    int leave();

    std::function<Json(const std::string& question)> person;
    std::vector<Json> unread;

private:
    Era era_;
    Json capabilities_;
    Pipe input_ = Pipe::open();
    Pipe output_ = Pipe::open();
    MessageStream stream_;
    std::optional<Subprocess> process_;
    int last_id_ = 0;
};

// Of a tool's result: its data, "ok" or the error's code, and its text.
[[nodiscard]] Json data_in(const Json& result);
[[nodiscard]] std::string code_in(const Json& result);
[[nodiscard]] std::string text_in(const Json& result);
[[nodiscard]] std::string connection_in(const Json& result);
// Throws if the text lists no control of that name.
[[nodiscard]] int index_in(const std::string& text, const std::string& name);

// Runs `tab` commands, and closes the browsers that they leave.
class Shell : public Program {
public:
    ~Shell();

    Run tab(Words words, std::string_view input = "");
    // With the program's options.
    Run open(const std::string& url, const Words& flags = {});
    [[nodiscard]] fs::path socket_folder() const;
};

}  // namespace browser_agent::testing
