#include "config/option_table.h"

#include <cctype>
#include <functional>
#include <limits>
#include <utility>

#include "base/text.h"
#include "config/readers/readers.h"

namespace browser_agent {
namespace {

using namespace option_readers;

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

// Each of these makes a row's value from the place that keeps it: a member of Options, or one `inside` such a member.
auto inside(auto outer, auto inner) {
    return [=](Options& options) -> auto& { return options.*outer.*inner; };
}

auto default_at(auto place) {
    Options defaults;
    return std::invoke(place, defaults);
}

OptionValue custom(auto place, std::string placeholder, auto read, std::string default_text = {},
                   FlagForm form = FlagForm::Value) {
    return {form, std::move(placeholder), std::move(default_text),
            [=](Options& options, const Json& value) { std::invoke(place, options) = read(value); }};
}

OptionValue text(auto place, std::string placeholder) {
    return custom(place, std::move(placeholder), read_text, default_at(place));
}

OptionValue on_off(auto place) {
    return custom(place, "", read_switch, fmt::to_string(default_at(place)), FlagForm::Switch);
}

OptionValue integer(auto place, int least, int most) {
    const auto read = [=](const Json& value) { return static_cast<int>(read_integer(value, least, most)); };
    return custom(place, "N", read, fmt::to_string(default_at(place)));
}

OptionValue list(auto place, std::string placeholder) {
    return custom(place, std::move(placeholder), read_list, "", FlagForm::Repeated);
}

// The names are in the order of the enumeration's values.
template <typename Enum>
OptionValue choice(Enum Options::* place, const std::vector<std::string>& names, FlagForm form = FlagForm::Value) {
    const auto read = [names](const Json& value) { return static_cast<Enum>(read_choice(value, names)); };
    return custom(place, join(names, "|"), read, names[static_cast<std::size_t>(default_at(place))], form);
}

OptionValue confidential(OptionValue value) {
    value.is_confidential = true;
    return value;
}

OptionGroup model_options() {
    const auto read_tokens = [](const Json& value) { return read_integer(value, 1, 1'000'000'000'000); };
    const auto read_dollars = [](const Json& value) { return read_number(value, 0, 1'000'000); };
    return {
        "Model",
        {{"model", text(&Options::model, "PROVIDER/MODEL"),
          "The model. Without it: the provider whose key is in the environment, else Ollama, else a local model."},
         {"baseUrl", text(&Options::base_url, "URL"), "The API's address, for the provider of `model` only."},
         {"apiKey", confidential(text(&Options::api_key, "KEY")), "The API key, for the provider of `model` only."},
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

OptionGroup security_options() {
    const auto domains = [](auto member) {
        return custom(inside(&Options::domain_rules, member), "DOMAIN,...", read_domains, "", FlagForm::Repeated);
    };
    // `secret` comes after `credentials`, which it adds to.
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
             {"restrictRequests", on_off(inside(&Options::domain_rules, &DomainRules::restrict_requests)),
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

// Options of their own, and keys of `stealth` too.
std::vector<OptionSpec> identity_traits() {
    const auto trait = [](auto member) { return inside(&Options::identity, member); };
    const auto read_scale = [](const Json& value) { return read_number(value, 0.5, 4); };
    return {
        {"userAgent", custom(trait(&Identity::user_agent), "TEXT", read_user_agent),
         "The user agent. The client hints follow it."},
        {"locale", custom(trait(&Identity::locale), "TAG", read_locale), "The language and formats, such as de-DE."},
        {"timezone", custom(trait(&Identity::timezone), "ZONE", read_time_zone),
         "The time zone, such as Europe/Berlin."},
        {"geolocation", custom(trait(&Identity::geolocation), "LATITUDE,LONGITUDE", read_geolocation),
         "The position that pages get, without a prompt."},
        {"deviceScaleFactor", custom(trait(&Identity::device_scale_factor), "N", read_scale),
         "Device pixels to a CSS pixel, from 0.5 to 4. Pictures keep the viewport's size."},
        {"proxy", confidential(custom(trait(&Identity::proxy), "URL|JSON", read_proxy)),
         "An HTTP or SOCKS proxy for the browser. A flag may not hold its password."},
        {"ignoreHTTPSErrors", on_off(trait(&Identity::ignore_https_errors)),
         "Accept any certificate, which lets anyone on the way read and change pages."}};
}

// `stealth` comes after `browserArgs`, which it adds to, and before its keys, which win as options of their own.
OptionGroup identity_options() {
    const auto stealth = [](Options& options, const Json& value) { read_stealth(options, value, identity_traits()); };
    OptionGroup group{"Identity",
                      {{"stealth", confidential({FlagForm::Switch, "", "false", stealth}),
                        "Look like a browser that a person uses. In a file, also an object of the next seven options "
                        "and `args`."}}};
    std::ranges::move(identity_traits(), std::back_inserter(group.options));
    group.options.push_back({"httpCredentials", custom(&Options::http_credentials, "JSON|FILE", read_http_credentials),
                             "User names and secrets for sites that ask with HTTP authentication."});
    return group;
}

OptionGroup login_options() {
    return {
        "Logins",
        {{"storageState", text(&Options::storage_state, "FILE"),
          "Start signed in: a storage state of this program or Playwright, cookies.txt, or a cookie editor's JSON."},
         {"saveStorageState", text(&Options::save_storage_state, "FILE"),
          "Save the cookies and the sites' storage at the end, however the run ends."},
         {"userDataDir", text(&Options::user_data_dir, "PATH"),
          "A folder that keeps the browser's whole profile from run to run."},
         {"cdpUrl", confidential(custom(&Options::cdp_url, "URL|auto", read_cdp_url)),
          "Work in a browser that is already running. `auto` finds one on this machine."},
         {"cdpHeaders",
          confidential(custom(&Options::cdp_headers, "'NAME: VALUE'", read_headers, "", FlagForm::Repeated)),
          "Headers for `cdpUrl`, such as a hosted browser's key.", "cdp-header"}}};
}

OptionGroup humanize_options() {
    const auto read_seed = [](const Json& value) {
        return static_cast<std::uint32_t>(read_integer(value, 0, std::numeric_limits<std::uint32_t>::max()));
    };
    return {"Human-like input",
            {{"humanize", custom(&Options::humanize, "", read_manner, "false", FlagForm::Switch),
              "Move, scroll and type at a person's pace. Also takes JSON with `typingDelay`, `clickJitter`, "
              "`actionDelay` and `mouseMovement`."},
             {"seed", custom(&Options::seed, "N", read_seed), "Makes `humanize` repeat its paths and pauses."}}};
}

OptionGroup video_options() {
    const auto video = [](auto member) { return inside(&Options::video, member); };
    return {"Video",
            {{"recordVideo", custom(video(&VideoSettings::folder), "", read_video_folder, "false", FlagForm::Switch),
              "Film the run as WebM, into ./browser-videos. `--record-video=FOLDER` or `{\"dir\": FOLDER}` names "
              "another folder."},
             {"cutModelWaits", on_off(video(&VideoSettings::skips_model_waits)),
              "In the video, shorten each wait for the model to 1.2 seconds."},
             {"plainVideo", on_off(video(&VideoSettings::plain)),
              "Film the page alone and in real time: no pointer, ripples, captions or cuts."}}};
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
    return "BROWSER_AGENT_" + ascii_upper(words_of(name, '_'));
}

const std::vector<OptionGroup>& option_table() {
    static const std::vector<OptionGroup> table{
        run_options(),      model_options(), prompt_options(),   security_options(), browser_options(),
        identity_options(), login_options(), humanize_options(), output_options(),   video_options()};
    return table;
}

}  // namespace browser_agent
