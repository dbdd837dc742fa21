#include <doctest/doctest.h>

#include <thread>

#include "base/os/files.h"
#include "base/os/processes.h"
#include "base/os/scratch_directory.h"
#include "base/text.h"
#include "tests/support/program.h"
#include "tests/vision/models/stand_in.h"
#include "vision/models/local/model_files.h"
#include "vision/models/local/weights.h"

namespace browser_agent::testing {
namespace {

// Answers each call with its own arguments, variables and process id, and ends when asked to.
constexpr std::string_view fake_llama_server = R"(#!/usr/bin/env node
const port = process.argv[process.argv.indexOf("--port") + 1];
require("http").createServer(async (request, response) => {
    let body = "";
    for await (const piece of request) body += piece;
    if (body.includes("crash")) { console.error("error: out of memory"); process.exit(9); }
    const content = JSON.stringify({argv: process.argv, env: process.env, pid: process.pid, headers: request.headers});
    response.end(JSON.stringify({choices: [{message: {content}}]}));
}).listen(port, "127.0.0.1");
)";

struct Machine : StandIn {
    Machine() {
        options.model = "local/maker/seer";
        environment.variables["XDG_CACHE_HOME"] = home.path();
        otherwise = [this](const Request& request) { return answer_as_hub(request); };
    }

    Response answer_as_hub(const Request& request) const {
        if (request.path == "/api/models/maker/seer/tree/main") {
            return {R"([{"type": "file", "path": "seer-Q8_0.gguf", "size": 9},
                {"type": "file", "path": "mmproj-F16.gguf", "size": 4},
                {"type": "file", "path": "seer-Q4_K_M.gguf", "size": 3,
                 "lfs": {"oid": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}}])"};
        }
        if (request.path == "/maker/seer/resolve/main/mmproj-F16.gguf") return {"eyes"};
        if (request.path != "/maker/seer/resolve/main/seer-Q4_K_M.gguf") return {"", 403};
        return {weights, request.headers.contains("range") ? 206 : 200};
    }

    Weights obtain(const std::string& model = "maker/seer") {
        return obtain_weights(model, environment, {}, person, Progress(60s));
    }

    void install_server(std::string_view script) {
        const fs::path folder = environment.cache_directory() / "llama.cpp/bin";
        make_directories(folder);
        write_atomically(folder / "llama-server", script);
        fs::permissions(folder / "llama-server", fs::perms::owner_all);
        // Only node is on the PATH, so that a real llama-server is not found first.
        fs::create_symlink(Environment::of_this_process().find_program("node").value(), home.path() / "node");
        environment.variables["PATH"] = home.path();
    }

    ScratchDirectory home{Environment::of_this_process().temporary_directory()};
    std::string weights = "abc";
};

TEST_CASE("local: the right files are picked from a repository or a folder") {
    const std::vector<std::string> files{
        "README.md",     "b-Q8_0-00002-of-00002.gguf", "b-Q8_0-00001-of-00002.gguf", "a-IQ4_K_M.gguf",
        "a-Q4_K_M.gguf", "mmproj-a-Q8_0.gguf",         "mmproj-a-f16.gguf"};
    CHECK(join(weights_among(files, "q4_k_m"), " ") == "a-Q4_K_M.gguf");
    CHECK(join(weights_among(files, "Q8_0"), " ") == "b-Q8_0-00001-of-00002.gguf b-Q8_0-00002-of-00002.gguf");
    CHECK(weights_among(files, "F16").empty());
    const std::vector<std::string> dynamic{"a-Q4_K_XL.gguf", "a-UD-Q4_K_XL.gguf", "a-UD-Q5_K_XL.gguf"};
    CHECK(join(weights_among(dynamic, "UD-Q4_K_XL"), " ") == "a-UD-Q4_K_XL.gguf");
    CHECK(join(weights_among(dynamic, "Q4_K_XL"), " ") == "a-Q4_K_XL.gguf");
    CHECK(projector_among(files, "a-Q4_K_M.gguf") == "mmproj-a-f16.gguf");
    CHECK(projector_among(files, "b-Q8_0-00001-of-00002.gguf") == "");
    CHECK(projector_among({"mmproj-BF16.gguf", "mmproj-F16.gguf"}, "b.gguf") == "mmproj-F16.gguf");
}

TEST_CASE_FIXTURE(Machine, "local: a download is asked for first, and made once") {
    std::string question;
    std::string answer = "no";
    person = [&](std::string_view asked, const Progress&) {
        question = asked;
        return answer;
    };
    CHECK(contains(error_of([&] { obtain(); }).what(), "declined"));
    CHECK(contains(question, "MB"));
    CHECK(requests.size() == 1);

    answer = "";
    CHECK(read_file(obtain().model) == "abc");
    requests.clear();
    CHECK(read_file(obtain().projector) == "eyes");
    CHECK(requests.empty());
}

TEST_CASE_FIXTURE(Machine, "local: a broken-off download goes on, or starts over if the hub cannot resume") {
    SUBCASE("resumed") {}
    SUBCASE("started over") {
        otherwise = [this](const Request& request) {
            return request.headers.contains("range") ? Response{"", 200} : answer_as_hub(request);
        };
    }
    const fs::path folder = environment.cache_directory() / "models/maker/seer";
    make_directories(folder);
    write_atomically(folder / "seer-Q4_K_M.gguf.part", "a");
    CHECK(read_file(obtain().model) == "abc");
    CHECK(requests.at(2).headers.at("range") == "bytes=1-");
}

TEST_CASE_FIXTURE(Machine, "local: refused, damaged and misnamed models are explained") {
    CHECK(contains(error_of([&] { obtain("maker/gated"); }).what(), "HTTP 403"));
    CHECK(contains(error_of([&] { obtain("maker/seer:Q2_K"); }).what(), "no GGUF file for Q2_K"));
    for (const char* name : {"seer", "maker/..", "/no/such.gguf"}) {
        CHECK(error_of([&] { obtain(name); }).code() == Code::BadInput);
    }
    weights = "abd";
    CHECK(contains(error_of([&] { obtain(); }).what(), "damaged"));
    CHECK_FALSE(find_weights("maker/seer", environment));
}

TEST_CASE_FIXTURE(Machine, "local: the server outlives the thread that opened it, and ends with the model") {
    install_server(fake_llama_server);
    CHECK(describe_model_choice(options, environment, Progress(60s)).ready);
    CHECK(requests.empty());
    obtain();
    environment.variables["http_proxy"] = url();

    std::shared_ptr<Model> model;
    std::jthread([&] { model = open().main; }).join();
    const Json seen = Json::parse(ask(*model).text);
    const auto key = text_at(seen["env"], "LLAMA_API_KEY");
    CHECK(text_at(seen["headers"], "authorization") == "Bearer " + key);
    CHECK_FALSE(contains(to_text(seen["argv"]), key));
    CHECK(contains(to_text(seen["argv"]), "mmproj-F16.gguf"));
    CHECK_FALSE(seen["env"].contains("OPENAI_API_KEY"));
    model.reset();
    // Not at once, where `node` is a wrapper around the real one.
    CHECK(eventually([&] { return !is_running(integer_at(seen, "pid")); }));
}

TEST_CASE_FIXTURE(Machine, "local: a server that dies is quoted") {
    SUBCASE("while it loads") {
        install_server("#!/bin/sh\necho loading; echo 'error: out of memory' >&2; exit 9\n");
    }
    SUBCASE("during a call") {
        install_server(fake_llama_server);
    }
    const Error error = error_of(
        [&] { (void)open().main->ask([](const PromptLimits&) { return Prompt{.current = "crash"}; }, Progress(60s)); });
    CHECK(error.code() == Code::ModelUnavailable);
    CHECK(contains(error.what(), "status 9"));
    CHECK(contains(error.what(), "error: out of memory"));
}

}  // namespace
}  // namespace browser_agent::testing
