// The demo on a machine where no model is ready.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "config/providers.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

// The site stands in for an Ollama without models, and for the hub.
struct WithoutModel : Program {
    WithoutModel() {
        for (const char* name : {"BROWSER_AGENT_MODEL", "OPENAI_BASE_URL", "OPENAI_API_KEY"})
            environment.variables.erase(name);
        environment.variables["OLLAMA_HOST"] = site.url("");
        environment.variables["HF_ENDPOINT"] = site.url("");
        environment.variables["PATH"].insert(0, home().string() + ':');
        write_script("llama-server", "exit 1");
        site.route(listing, [](const Request&) {
            return Response{R"([{"type": "file", "path": "model-Q4_K_M.gguf", "size": 3000000000}])"};
        });
    }

    const std::string listing = fmt::format("/api/models/{}/tree/main", default_repository());

    static std::string default_repository() {
        const std::string_view model = std::ranges::find(providers(), "local", &Provider::name)->default_model;
        return std::string(model.substr(0, model.find(':')));
    }
};

}  // namespace

TEST_CASE_FIXTURE(WithoutModel, "with no model and no terminal, the demo replays its recording and says so") {
    const Run ran = call({"demo"});
    CHECK_MESSAGE(ran.status == 0, ran.messages);
    CHECK_HOLDS(ran.output, "MR-553597");
    CHECK_HOLDS(ran.output, "$88.90");
    CHECK_HOLDS(ran.messages, "No model was used");
    CHECK_HOLDS(ran.messages, "browser-agent demo --model local");
    CHECK(site.visits(listing).empty());
}

TEST_CASE_FIXTURE(WithoutModel, "on a terminal the demo offers the local model, and replays if that is declined") {
    use_terminal();
    start({"demo"});
    answer("Download it now?", "n");
    const Run ran = finish();
    CHECK_HOLDS(ran.output, "MR-553597");
    CHECK_HOLDS(ran.messages, "No model was used");
}

TEST_CASE_FIXTURE(WithoutModel, "the demo does not replace a model that was asked for by name") {
    const Run ran = call({"demo", "--model", "ollama"});
    CHECK(ran.status == 3);
    CHECK(ran.output.empty());
}

}  // namespace browser_agent::testing
