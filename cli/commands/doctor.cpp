#include <unistd.h>

#include "base/os/files.h"
#include "cdp/browser.h"
#include "cdp/context.h"
#include "cdp/extension_setup.h"
#include "cli/invocation/command.h"
#include "cli/terminal/terminal.h"
#include "credentials/load_secrets.h"
#include "vision/capture/fonts.h"
#include "vision/capture/screenshot.h"
#include "vision/models/models.h"
#include "vision/observation/observer.h"

namespace browser_agent {
namespace {

constexpr Duration check_limit = 60s;

struct Finding {
    std::string name;
    bool ok = false;
    std::string detail;    // For a fault, with the remedy.
    bool is_hint = false;  // Something is lacking that few tasks need.

    [[nodiscard]] std::string_view label() const {
        if (is_hint) return "note";
        return ok ? "ok" : "MISSING";
    }
};

std::string place_of_browser(const Options& options, const Environment& environment) {
    if (backend_of(options) == BackendKind::Extension) return "through the extension";
    return "at " + (capabilities_of(options).is_launched ? find_browser(options, environment).string() : "cdpUrl");
}

Finding check_browser(const Invocation& invocation, const Progress& progress) {
    const Options& options = invocation.options;
    try {
        const Environment environment = without_private_variables(invocation.environment, options);
        Browser browser(options, environment, progress);
        Context context(browser, options, environment.temporary_directory(), nullptr, progress);
        const std::string found = fmt::format("{} {}", browser.version(), place_of_browser(options, environment));
        const Observation seen = Observer(context).look(progress);
        if (masked_screenshot(context.current(progress), seen, Redactor(), PictureFormat::Jpeg, Indices::None,
                              progress))
            return {"browser", true, found};
        return {"browser", false, found + " starts, but cannot draw a page. Try another --browser-path."};
    } catch (const Error& error) {
        progress.check_stop();
        return {"browser", false, error.what()};
    }
}

// The extension's links come first, since the browser is behind them.
std::vector<Finding> check_backend(const Invocation& invocation, const Progress& progress) {
    std::vector<Finding> findings;
    if (backend_of(invocation.options) == BackendKind::Extension) {
        for (const ExtensionCheck& link :
             check_extension(invocation.environment, invocation.options.user_data_dir, progress))
            findings.push_back({link.name, link.ok, link.detail});
    }
    const bool is_reachable = findings.empty() || findings.back().ok;
    findings.push_back(is_reachable ? check_browser(invocation, progress)
                                    : Finding{"browser", false, "It is reached through the extension."});
    return findings;
}

Finding check_output(const Options& options) {
    const fs::path wanted = fs::absolute(options.output_dir).lexically_normal();
    fs::path existing = wanted;
    std::error_code ignored;
    while (!fs::exists(existing, ignored) && existing.has_relative_path()) existing = existing.parent_path();
    if (fs::is_directory(existing, ignored) && access(existing.c_str(), W_OK) == 0)
        return {"output", true, "Runs go to " + wanted.string()};
    return {"output", false, fmt::format("Cannot write in {}. Give another --output-dir.", existing.string())};
}

// Never a fault, since most tasks need none of them.
Finding check_fonts() {
    const auto scripts = common_scripts_without_font();
    return {"fonts", true, scripts.empty() ? "The most used scripts have one." : missing_fonts_text(scripts),
            !scripts.empty()};
}

ExitStatus doctor(const Invocation& invocation) {
    const Progress progress(check_limit, invocation.stop);
    const ModelChoice model = describe_model_choice(invocation.options, invocation.environment, progress);
    std::vector<Finding> findings = check_backend(invocation, progress);
    findings.push_back({"model", model.ready, model.name.empty() ? model.detail : model.name + ": " + model.detail});
    findings.push_back(check_output(invocation.options));
    if (model.needs_llama_server) {
        findings.push_back({"llama-server", model.ready,
                            model.ready ? "It will serve the local model." : "The local model needs it."});
    }
    findings.push_back(check_fonts());

    const bool ok = std::ranges::all_of(findings, &Finding::ok);
    Json checks = Json::array();
    for (const Finding& finding : findings) {
        checks.push_back({{"name", finding.name}, {"ok", finding.ok}, {"detail", finding.detail}});
        if (!invocation.options.json)
            print_result(fmt::format("{:<8}{:<14}{}", finding.label(), finding.name, finding.detail));
    }
    if (invocation.options.json) print_json({{"ok", ok}, {"version", BROWSER_AGENT_VERSION}, {"checks", checks}});
    return ok ? ExitStatus::Done : ExitStatus::Unavailable;
}

}  // namespace

CommandSpec doctor_command_spec() {
    return {.name = "doctor",
            .summary = "Say what is installed, what is missing, and how to mend it.",
            .shown_options = {"Browser", "model", "baseUrl", "outputDir", "json"},
            .examples = "  browser-agent doctor --model ollama",
            .run = doctor};
}

}  // namespace browser_agent
