#include <optional>
#include <string>

#include "agent/flow/flow_file.h"
#include "cli/commands/flow_arguments.h"
#include "cli/commands/task.h"
#include "cli/demo/shop_server.h"
#include "cli/invocation/preparation.h"
#include "cli/terminal/terminal.h"
#include "vision/models/local/weights.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view demo_flow;
}  // namespace embedded

namespace {

// Nobody should find gigabytes downloaded for a demo without having been asked.
void require_no_download(const Invocation& invocation, const Progress& progress) {
    const ModelChoice choice = describe_model_choice(invocation.options, invocation.environment, progress);
    const std::string local = "local/";
    if (choice.name.starts_with(local) && !find_weights(choice.name.substr(local.size()), invocation.environment))
        throw Error(Code::ModelUnavailable, "No API key is set, and the local model has not been downloaded.");
}

// Nothing if the user has named none, and none is ready or wanted.
std::optional<Models> models_at_hand(const Invocation& invocation) {
    const Options& options = invocation.options;
    const Progress progress(setup_limit, invocation.stop);
    const AskPerson person = person_at_terminal(Echo::Shown);
    try {
        if (!person && options.model.empty()) require_no_download(invocation, progress);
        return open_models(options, invocation.environment, invocation.log, person, progress);
    } catch (const Error& error) {
        if (!options.model.empty() || error.code() == Code::BadInput || error.code() == Code::Interrupted) throw;
        invocation.log.info("No model is ready, so a recorded run is replayed. {}", error.what());
        return std::nullopt;
    }
}

ExitStatus demo(const Invocation& given) {
    const DemoShop shop;
    Invocation invocation = given;
    invocation.options.credentials = {
        {.name = "password", .source = Credential::Source::Value, .value = std::string(DemoShop::password)}};
    if (invocation.options.name.empty()) invocation.options.name = "demo";
    // As the task's own, the address stays out of a saved flow: the port differs each time.
    TaskRequest request{.task = {.text = DemoShop::task(), .start_url = shop.url()},
                        .flow_file = flow_file_of(invocation),
                        .can_be_resumed = false};
    if (!invocation.arguments.contains("--offline")) request.models = models_at_hand(invocation);
    invocation.log.info("The demo shop is at {}\nTask: {}", shop.url(), DemoShop::task());
    if (request.models) return do_task(std::move(request), invocation);

    const Flow flow = parse_flow(embedded::demo_flow, "The demo's flow");
    request.use = {.replay = &flow, .offline = true};
    const ExitStatus status = do_task(std::move(request), invocation);
    invocation.log.warn(
        "No model was used: this was a replay of a recorded run. To watch a model do the task:\n"
        "  OPENAI_API_KEY=... browser-agent demo    (or ANTHROPIC_API_KEY, or GEMINI_API_KEY)\n"
        "  browser-agent demo --model local         (needs no account, but llama.cpp and a download)");
    return status;
}

}  // namespace

CommandSpec demo_command_spec() {
    return {.name = "demo",
            .summary = "Do a task in a small shop that is built in. Without a model, replay a recording of it.",
            .arguments = {{"--offline", "", "Replay the recording even if a model is ready."},
                          {"--save-flow", "FILE", "Save the model's steps there."}},
            .examples = "  browser-agent demo\n  browser-agent demo --no-headless --model anthropic",
            .run = demo};
}

}  // namespace browser_agent
