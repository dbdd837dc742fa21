#include "cdp/extension/native_host.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <map>
#include <mutex>
#include <thread>

#include "base/cleanup.h"
#include "base/json.h"
#include "base/os/files.h"
#include "base/os/sockets.h"
#include "base/text.h"
#include "cdp/extension/files.h"
#include "cdp/extension/registration.h"
#include "cdp/transport/pipe.h"

namespace browser_agent {
namespace {

// The browser takes a megabyte at a time, and escaping can make a text six times as long.
constexpr std::size_t piece_bytes = std::size_t{128} << 10;

// Native messaging puts each message's length before it, in the machine's byte order.
class ExtensionPort {
public:
    // From any thread.
    void send(const Json& packet) {
        const std::string text = to_text(packet);
        const auto length = static_cast<std::uint32_t>(text.size());
        const std::scoped_lock lock(mutex_);
        std::ignore =
            write_all(STDOUT_FILENO, std::string(reinterpret_cast<const char*>(&length), sizeof length) + text);
    }

    // False at the end of the input.
    [[nodiscard]] bool read_some() {
        std::array<char, 65536> block{};
        const auto count = read(STDIN_FILENO, block.data(), block.size());
        if (count > 0) received_.append(block.data(), count);
        return count > 0 || (count < 0 && errno == EINTR);
    }

    [[nodiscard]] std::optional<std::string> take() {
        std::uint32_t length = 0;
        if (received_.size() < sizeof length) return std::nullopt;
        std::memcpy(&length, received_.data(), sizeof length);
        if (received_.size() < sizeof length + length) return std::nullopt;
        std::string packet = received_.substr(sizeof length, length);
        received_.erase(0, sizeof length + length);
        return packet;
    }

private:
    std::mutex mutex_;
    std::string received_;
};

// Has a thread of its own, so that one which stops reading holds up no other.
class ConnectedProgram {
public:
    ConnectedProgram(std::int64_t id, Descriptor socket, ExtensionPort& port)
        : line_(transport_over(std::move(socket))), reader_([this, id, &port] { relay(id, port); }) {}
    ConnectedProgram(const ConnectedProgram&) = delete;
    ConnectedProgram& operator=(const ConnectedProgram&) = delete;
    ~ConnectedProgram() { line_->close(); }

    void send(std::string_view message) { line_->send(message); }
    [[nodiscard]] bool has_left() const { return has_left_; }

private:
    void relay(std::int64_t id, ExtensionPort& port) {
        while (const auto message = line_->receive()) {
            for (std::string_view rest = *message; !rest.empty();) {
                const std::string_view piece = prefix_of(rest, piece_bytes);
                rest.remove_prefix(piece.empty() ? rest.size() : piece.size());
                port.send({{"program", id}, {"text", piece}, {"more", !rest.empty()}});
            }
        }
        port.send({{"program", id}, {"closed", true}});
        has_left_ = true;
    }

    std::unique_ptr<Transport> line_;
    std::atomic<bool> has_left_ = false;
    std::jthread reader_;
};

using Programs = std::map<std::int64_t, ConnectedProgram>;

// The packet is [program,message].
void deliver(std::string_view packet, Programs& programs) {
    const auto comma = packet.find(',');
    if (!packet.starts_with('[') || comma == std::string_view::npos) return;
    std::int64_t id = 0;
    std::from_chars(packet.data() + 1, packet.data() + comma, id);
    if (const auto program = programs.find(id); program != programs.end())
        program->second.send(packet.substr(comma + 1, packet.size() - comma - 2));
}

void remove_dead_sockets(const fs::path& folder) {
    for (const fs::path& socket : sockets_in(folder)) {
        if (!connect_own_user(socket).is_open()) unlink(socket.c_str());
    }
}

}  // namespace

bool is_started_by_extension(std::string_view first_argument) {
    return first_argument.starts_with("chrome-extension://");
}

void serve_extension(const fs::path& link, std::string_view origin, const std::stop_token& stop) {
    std::error_code missing;
    if (origin != extension_origin || !fs::is_symlink(link.parent_path() / "profile", missing))
        throw Error(Code::BadInput, "Only browser-agent's own extension starts the native host.");
    remove_dead_sockets(link.parent_path());
    const fs::path socket = link.parent_path() / fmt::format("{}.sock", getpid());
    const Descriptor listener = listen_for_own_user(socket);
    const Cleanup at_end = on_release([&] { unlink(socket.c_str()); });
    const Pipe wakeup = Pipe::open();
    const std::stop_callback on_stop(stop, [&] { std::ignore = write_all(wakeup.writer.number(), "!"); });

    ExtensionPort port;
    port.send({{"ready", true}});
    Programs programs;
    // No id of an earlier host comes again.
    std::int64_t last_id = std::int64_t{getpid()} << 24;
    while (!stop.stop_requested()) {
        std::array<pollfd, 3> watched{
            {{STDIN_FILENO, POLLIN, 0}, {listener.number(), POLLIN, 0}, {wakeup.reader.number(), POLLIN, 0}}};
        if (poll(watched.data(), watched.size(), -1) < 0) continue;
        if (watched[0].revents != 0 && !port.read_some()) return;
        while (const auto packet = port.take()) deliver(*packet, programs);
        std::erase_if(programs, [](const auto& entry) { return entry.second.has_left(); });
        if (watched[1].revents == 0) continue;
        if (Descriptor line = accept_own_user(listener); line.is_open()) {
            ++last_id;
            programs.try_emplace(last_id, last_id, std::move(line), port);
        }
    }
}

}  // namespace browser_agent
