#include "vision/models/local/server.h"

#include <poll.h>
#include <unistd.h>

#include <array>

#include "base/error.h"
#include "base/net/http.h"
#include "base/os/files.h"
#include "base/os/sockets.h"
#include "vision/models/mentions.h"

namespace browser_agent {
namespace {

constexpr std::string_view context_tokens = "16384";
constexpr std::size_t kept_output_bytes = 8192;
constexpr Duration poll_interval = 50ms;

int server_port() {
    if (const auto port = free_loopback_port()) return *port;
    throw Error(Code::ModelUnavailable, "Cannot find a free port for llama-server: {}.", last_system_error());
}

// Settings go in variables: every user can read a command line, and an older server ignores a variable that it does
// not know but stops at such a flag.
Environment server_environment(Environment environment, const Weights& weights, const std::string& api_key) {
    auto& variables = environment.variables;
    variables["LLAMA_API_KEY"] = api_key;
    // The user's own values win over these.
    variables.try_emplace("LLAMA_ARG_CTX_SIZE", context_tokens);
    variables.try_emplace("LLAMA_ARG_N_PARALLEL", "1");
    variables.try_emplace("LLAMA_ARG_CACHE_RAM", "1024");
    variables.try_emplace("LLAMA_ARG_REASONING", "off");
    variables.try_emplace("LLAMA_ARG_UI", "0");
    // With fewer tokens a picture, Qwen's models point beside the target.
    if (contains(ascii_lower(weights.model.filename().string()), "qwen")) {
        variables.try_emplace("LLAMA_ARG_IMAGE_MIN_TOKENS", "1024");
    }
    return environment;
}

std::string last_words(std::string_view output) {
    constexpr std::size_t most_lines = 3;
    auto lines = split(printable(output), "\n");
    const auto is_calm = [](const std::string& line) { return !mentions(ascii_lower(line), {"error", "fail"}); };
    if (!std::ranges::all_of(lines, is_calm)) std::erase_if(lines, is_calm);
    if (lines.size() > most_lines) lines.erase(lines.begin(), lines.end() - most_lines);
    for (auto& line : lines) line = "\n  " + shorten(line, 200);
    return join(lines, "");
}

}  // namespace

fs::path find_llama_server(const Environment& environment) {
    if (auto program = environment.find_program("llama-server")) return *program;
    const fs::path own_prefix = environment.cache_directory() / "llama.cpp";
    std::vector<fs::path> prefixes{own_prefix};
    for (const char* variable : {"CONDA_PREFIX", "MAMBA_ROOT_PREFIX", "HOMEBREW_PREFIX"}) {
        if (const auto prefix = environment.get(variable)) prefixes.emplace_back(*prefix);
    }
    if (const auto home = environment.get("HOME")) {
        for (const char* folder : {"miniforge3", "miniconda3", "micromamba", ".pixi", ".linuxbrew"}) {
            prefixes.push_back(fs::path(*home) / folder);
        }
    }
    prefixes.insert(prefixes.end(), {"/home/linuxbrew/.linuxbrew", "/opt/homebrew"});
    for (const auto& prefix : prefixes) {
        if (auto program = environment.find_program((prefix / "bin/llama-server").string())) return *program;
    }
    throw Error(Code::ModelUnavailable,
                "A local model needs llama-server, which is not installed. Run `micromamba create -p {} -c conda-forge "
                "llama.cpp` or `brew install llama.cpp`, or set an API key such as OPENAI_API_KEY.",
                own_prefix.string());
}

LocalServer::LocalServer(const fs::path& program, const Weights& weights, const Environment& environment,
                         const Log& log, const Progress& progress)
    : port_(server_port()), api_key_(random_hex(32)) {
    Command command{
        .arguments = {program, "--host", "127.0.0.1", "--port", std::to_string(port_), "--model", weights.model},
        .environment = server_environment(environment, weights, api_key_),
        .dies_with_thread = true};
    if (!weights.projector.empty()) command.arguments.insert(command.arguments.end(), {"--mmproj", weights.projector});
    log.info("Loading {} into llama-server.", weights.model.filename().string());
    keeper_ = std::jthread([this, command](const std::stop_token& stop) { keep(command, stop); });

    HttpClient http(environment);
    while (!http.send({.url = origin() + "/health", .route = Route::Direct, .timeout = 5s}, progress).ok()) {
        check_running();
        progress.pause(poll_interval);
    }
}

std::string LocalServer::origin() const {
    return fmt::format("http://127.0.0.1:{}", port_);
}

void LocalServer::check_running() const {
    const std::scoped_lock lock(mutex_);
    if (ending_) throw Error(Code::ModelUnavailable, "{}", *ending_);
}

// Runs the server and drains its output, of which only the end is of use.
void LocalServer::keep(Command command, const std::stop_token& stop) {
    std::string ending;
    try {
        Pipe pipe = Pipe::open();
        command.descriptors = {{1, pipe.writer.number()}, {2, pipe.writer.number()}};
        const Subprocess server(command);
        pipe.reader.make_nonblocking();
        std::string output;
        std::optional<int> status;
        while (!status) {
            if (stop.stop_requested()) return;
            pollfd readable{pipe.reader.number(), POLLIN, 0};
            poll(&readable, 1, static_cast<int>(poll_interval.count()));
            status = server.wait(Progress(0ms));
            std::array<char, 4096> block{};
            for (ssize_t count = 0; (count = read(pipe.reader.number(), block.data(), block.size())) > 0;) {
                output.append(block.data(), count);
                if (output.size() > kept_output_bytes) output.erase(0, output.size() - kept_output_bytes);
            }
        }
        ending = fmt::format(
            "llama-server ended with status {}. Update llama.cpp if it does not know the model, or choose a smaller "
            "model if memory ran out.{}",
            *status, last_words(output));
    } catch (const Error& error) {
        ending = error.what();
    }
    const std::scoped_lock lock(mutex_);
    ending_ = std::move(ending);
}

}  // namespace browser_agent
