#include "config/option_table.h"

#include <cctype>

#include "base/error.h"
#include "config/humanize_options.h"
#include "config/identity_options.h"
#include "config/login_options.h"
#include "config/option_values.h"
#include "config/security_values.h"
#include "config/video_options.h"

namespace browser_agent {
namespace {

using namespace option_values;

// "pageExtractionLLM" gives page, extraction, llm, and "ignoreHTTPSErrors" ignore, https, errors.
std::string words_of(std::string_view name, char separator) {
    std::string words;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const auto is_lower = [&](std::size_t at) { return at < name.size() && std::isupper(name[at]) == 0; };
        if (i > 0 && !is_lower(i) && (is_lower(i - 1) || is_lower(i + 1))) words += separator;
        words += name[i];
    }
    return ascii_lower(words);
}

Size read_viewport(const Json& value) {
    Json sides = value;
    if (value.is_string()) {
        const auto parts = split(value.get<std::string>(), "xX");
        if (parts.size() != 2) throw Error(Code::BadInput, "must look like 1280x720, not {}.", to_text(value));
        sides = {{"width", parts[0]}, {"height", parts[1]}};
    }
    require_keys_among(sides, {"width", "height"});
    try {
        return {static_cast<int>(read_integer(member(sides, "width"), 320, 3840)),
                static_cast<int>(read_integer(member(sides, "height"), 320, 2160))};
    } catch (const Error&) {
        throw Error(Code::BadInput, "must be 320 to 3840 wide and 320 to 2160 high, not {}.", to_text(value));
    }
}

Duration read_extra_wait(const Json& value) {
    return value == "auto" ? 0ms : Duration(read_integer(value, 0, 60'000));
}

Json read_object(const Json& value) {
    Json document = read_document(value);
    if (!document.is_object()) throw Error(Code::BadInput, "must be a JSON object.");
    return document;
}

Json read_items(const Json& value) {
    Json document = read_document(value);
    return document.is_array() ? document : Json::array({document});
}

std::vector<ToolOption> read_tools(const Json& value) {
    std::vector<ToolOption> tools;
    for (const Json& entry : read_items(value)) {
        require_keys_among(entry, {"name", "description", "parameters", "command", "timeout"});
        ToolOption tool{text_at(entry, "name"), text_at(entry, "description"), member(entry, "parameters")};
        const Json& command = member(entry, "command");
        if (tool.name.empty() || !command.is_array() || command.empty()) {
            throw Error(Code::BadInput,
                        R"(needs a "name" and a "command", such as ["program", "argument"], in each tool.)");
        }
        if (std::ranges::count(tools, tool.name, &ToolOption::name) > 0) {
            throw Error(Code::BadInput, "has two tools named {}.", in_quotes(tool.name));
        }
        tool.command = read_list(command);
        if (entry.contains("timeout")) tool.timeout = read_seconds(entry["timeout"]);
        tools.push_back(std::move(tool));
    }
    return tools;
}

OptionGroup model_options() {
    const auto read_tokens = [](const Json& value) { return read_integer(value, 1, 1'000'000'000'000); };
    const auto read_dollars = [](const Json& value) { return read_number(value, 0, 1'000'000); };
    return {
        "Model",
        {{"model", text(&Options::model, "PROVIDER/MODEL"),
          "The model. Without it: the provider whose key is in the environment, else Ollama, else a local model."},
         {"baseUrl", text(&Options::base_url, "URL"), "The API's address, for the provider of `model` only."},
         {"apiKey", text(&Options::api_key, "KEY"), "The API key, for the provider of `model` only."},
         {"fallbackModel", text(&Options::fallback_model, "PROVIDER/MODEL"),
          "Takes over when `model` stays unavailable."},
         {"pageExtractionLLM", text(&Options::page_extraction_model, "PROVIDER/MODEL"),
          "Serves the `extract` action in place of `model`."},
         {"reasoningEffort", text(&Options::reasoning_effort, "LEVEL"),
          "How much the model reasons, in its maker's words, such as low or high."},
         {"coordinates", choice(&Options::coordinates, {"auto", "pixels", "thousandths"}),
          "How the model gives points. `auto` goes by its name."},
         {"modelTimeout", custom(&Options::model_timeout, "SECONDS", read_seconds, "120"),
          "The limit for one model call. A local model gets longer."},
         {"maxTokens", custom(&Options::max_tokens, "N", read_tokens), "A budget of input and output tokens."},
         {"maxCost", custom(&Options::max_cost, "USD", read_dollars), "A budget in US dollars. Needs a known price."},
         {"prices", custom(&Options::prices, "JSON|FILE", read_object),
          "Prices in US dollars per million tokens, by model. They override the built-in ones."}}};
}

OptionGroup prompt_options() {
    return {
        "Prompt",
        {{"instructions", text(&Options::instructions, "TEXT"), "Appended to the system prompt."},
         {"extendSystemMessage", text(&Options::extend_system_message, "TEXT"), "Appended after `instructions`."},
         {"overrideSystemMessage", text(&Options::override_system_message, "TEXT"),
          "Replaces the system prompt. The reply format is still appended."},
         {"useDOM", on_off(&Options::use_dom), "Show the page's text and controls."},
         {"useVision", choice(&Options::use_vision, {"auto", "true", "false"}, FlagForm::Switch),
          "Show a screenshot. `auto` does on the first step, without `useDOM`, after `screenshot`, a failure, or "
          "input whose effect the text may not show, and where the view is mostly canvas or image."},
         {"highlight", on_off(&Options::highlight), "Draw each control's box and index on screenshots."},
         {"useThinking", on_off(&Options::use_thinking), "Ask for reasoning and a memory with each reply."},
         {"historyWindow", integer(&Options::history_window, 0, 1000), "Earlier steps that the model sees in detail."},
         {"outputSchema", custom(&Options::output_schema, "JSON|FILE", read_object),
          "A JSON Schema that the result must satisfy."}}};
}

OptionGroup run_options() {
    return {
        "Run",
        {{"name", text(&Options::name, "TEXT"), "A label for the run in its folder's name, its result and `usage`."},
         {"startUrl", text(&Options::start_url, "URL"), "The page to start on."},
         {"directlyOpenUrl", on_off(&Options::directly_open_url), "Without `startUrl`, start on the URL in the task."},
         {"initialActions", custom(&Options::initial_actions, "JSON|FILE", read_items),
          "Actions to run before the first model call."},
         {"maxSteps", integer(&Options::max_steps, 1, 100'000), "The most model decisions."},
         {"maxActionsPerStep", integer(&Options::max_actions_per_step, 1, 100), "The most actions run from one reply."},
         {"maxFailures", integer(&Options::max_failures, 1, 100'000),
          "The most steps in a row with an unusable reply or a failed action."},
         {"maxRepeats", integer(&Options::max_repeats, 1, 100'000),
          "The most times the same actions may run on an unchanged page."},
         {"timeout", custom(&Options::timeout, "SECONDS", read_seconds, "1800"), "The limit for the whole run."},
         {"waitAfterAction", custom(&Options::wait_after_action, "auto|MS", read_extra_wait, "auto"),
          "`auto` waits for what an action started. A number adds that many milliseconds."},
         {"confirm", on_off(&Options::confirm), "Ask on the terminal before each step that changes something."},
         {"allowEvaluate", on_off(&Options::allow_evaluate), "Let the model run JavaScript in the page."},
         {"uploads", list(&Options::uploads, "PATH"), "Files or folders that the model may upload.", "upload"},
         {"tools", custom(&Options::tools, "JSON|FILE", read_tools), "Commands that the model may call."}}};
}

// Read after `credentials`, so that a flag adds to a file's secrets and replaces only those of the same name.
void add_secret_references(Options& options, const Json& value) {
    const auto added = read_secret_references(value);
    for (const Credential& credential : added) {
        std::erase_if(options.credentials,
                      [&](const auto& old) { return same_secret_name(old.name, credential.name); });
    }
    options.credentials.insert(options.credentials.end(), added.begin(), added.end());
}

OptionGroup security_options() {
    const auto domains = [](std::vector<DomainPattern> DomainRules::* list) -> OptionValue {
        return {FlagForm::Repeated, "DOMAIN,...", "",
                [list](Options& options, const Json& value) { options.domain_rules.*list = read_domains(value); }};
    };
    const auto restrict_requests = [](Options& options, const Json& value) {
        options.domain_rules.restrict_requests = read_switch(value);
    };
    return {"Secrets and domains",
            {{"credentials", custom(&Options::credentials, "JSON|FILE", read_credentials),
              "Secrets that the model may type as {{name}} but never sees, each with its source and domains."},
             {"secret",
              {FlagForm::Repeated, "NAME=SOURCE[@DOMAIN,...]", "", add_secret_references},
              "Adds a secret to `credentials`. The source is `env:VARIABLE` or `vault`."},
             {"envFile", text(&Options::env_file, "FILE"), "A dotenv file with variables that the environment lacks."},
             {"vaultFile", text(&Options::vault_file, "FILE"),
              "The encrypted vault, if not vault.json in the configuration folder."},
             {"allowedDomains", domains(&DomainRules::allowed),
              "The only sites that tabs and frames may load, such as example.com or `*.example.com`."},
             {"prohibitedDomains", domains(&DomainRules::prohibited),
              "Sites that get no request of any kind, even if allowed."},
             {"restrictRequests",
              {FlagForm::Switch, "", "false", restrict_requests},
              "Hold scripts, images, workers and WebSockets to `allowedDomains` too."}}};
}

OptionGroup browser_options() {
    return {"Browser",
            {{"headless", on_off(&Options::headless), "Run without a window."},
             {"viewport", custom(&Options::viewport, "WIDTHxHEIGHT", read_viewport, "1280x720"),
              "The page's size in CSS pixels, from 320x320 to 3840x2160."},
             {"browserPath", text(&Options::browser_path, "PATH"), "Chromium or Chrome, if not the one on PATH."},
             {"browserArgs", list(&Options::browser_args, "ARGUMENT"), "Further arguments for the browser."}}};
}

OptionGroup output_options() {
    return {"Output",
            {{"outputDir", text(&Options::output_dir, "PATH"), "Each run gets a folder in here."},
             {"saveScreenshots", on_off(&Options::save_screenshots), "Keep each step's screenshot, sent or not."},
             {"report", on_off(&Options::report), "Also write the run as one page, report.html, into its folder."},
             {"events", text(&Options::events, "FILE"), "A further file to append the run's events to."},
             {"logLevel", choice(&Options::log_level, {"debug", "info", "warn", "error", "silent"}),
              "How much goes to stderr."},
             {"json", on_off(&Options::json), "Print the result as JSON."}}};
}

}  // namespace

std::string OptionSpec::flag() const {
    return own_flag.empty() ? words_of(name, '-') : own_flag;
}

std::string OptionSpec::variable() const {
    std::string upper = words_of(name, '_');
    for (char& c : upper) c = static_cast<char>(std::toupper(c));
    return "BROWSER_AGENT_" + upper;
}

const std::vector<OptionGroup>& option_table() {
    static const std::vector<OptionGroup> table{
        run_options(),      model_options(), prompt_options(),   security_options(), browser_options(),
        identity_options(), login_options(), humanize_options(), output_options(),   video_options()};
    return table;
}

}  // namespace browser_agent
