#include "agent/dispatch/driver.h"

#include "agent/actions/handlers/keyboard.h"
#include "agent/dispatch/site_logins.h"
#include "vision/capture/fonts.h"
#include "vision/capture/masks.h"
#include "vision/capture/screenshot.h"
#include "vision/private_values.h"

namespace browser_agent {
namespace {

struct Position {
    int tab = 0;
    int document = 0;
    std::string url;
    bool has_dialog = false;
    std::optional<Size> viewport;
};

Position position_in(Context& context) {
    const auto tab = context.current_if_any();
    if (!tab) return {};
    return {tab->number(), tab->main_frame().document, tab->url(), tab->dialog().has_value(), tab->viewport()};
}

// Pages put their filters in the query, and many buttons are links to "#": neither leads anywhere else.
std::string location_of(std::string url) {
    if (url.ends_with('#')) url.pop_back();
    if (const auto query = url.find('?'); query != std::string::npos) url.erase(query, url.find('#', query) - query);
    return url;
}

std::optional<Arrival> arrival_between(const Position& before, const Position& after) {
    using enum Arrival::Kind;
    if (after.has_dialog && !before.has_dialog) return Arrival{OpenDialog, after.tab, after.url};
    if (after.tab != before.tab) return Arrival{after.tab == 0 ? NoTab : OtherTab, after.tab, after.url};
    if (after.document != before.document || location_of(after.url) != location_of(before.url))
        return Arrival{OtherPage, after.tab, after.url};
    return std::nullopt;
}

void answer_prompts(Context& context, const Progress& progress) {
    context.answer_prompts([&] { return private_values(context.current(progress), progress); }, progress);
}

void run(const Action& action, ActionScope& scope) {
    const bool needs_page = action.spec().effect == Effect::Changes || action.spec().effect == Effect::Scrolls;
    if (needs_page) {
        scope.progress.pause(scope.input_style.pause_for(Pause::BeforeAction));
        scope.tab()->require_answering();
        answer_prompts(scope.context, scope.progress);
    }
    try {
        scope.outcome.result = action.run(scope);
        scope.outcome.summary = action.describe(scope.outcome.result);
    } catch (const Error& error) {
        // What it did before it failed has effects too.
        if (!error.ends_run() && error.code() != Code::Timeout && scope.outcome.sent_input) scope.settle();
        throw;
    }
    scope.settle();
    if (scope.outcome.sent_input) scope.progress.pause(scope.resources.options.wait_after_action);
    answer_prompts(scope.context, scope.progress);
}

// The browser holds a tab's commands back while it navigates, so a load that nobody waits for would stall the next.
void stop_navigating(Context& context) {
    if (const auto tab = context.current_if_any(); tab && tab->loading().is_navigating) tab->stop_loading();
}

}  // namespace

Driver::Driver(Browser& browser, const Resources& resources, const RunFiles::Folders& folders, const Progress& progress)
    : resources_(resources),
      context_(browser, resources.options, folders.downloads, page_text_filter(resources.secrets.redactor()), progress),
      login_(context_, resources.options, resources.storage_state, resources.log, progress, resources.keeps_login),
      files_(folders, resources.options.files, resources.secrets, resources.environment) {
    browser.offer_logins(site_logins(resources.options, resources.secrets));
}

const Observation& Driver::observe(const Progress& progress) {
    answer_prompts(context_, progress);
    const Observation& observation = observer_.observe(progress);
    warn_of_missing_fonts(observation);
    interim_.end_at(observation);
    return observation;
}

void Driver::warn_of_missing_fonts(const Observation& observation) {
    if (!context_.browser().capabilities().is_launched) return;
    std::string text;
    for (const Line& line : observation.in_view) text += line.text;
    std::set<std::string> scripts = scripts_without_font(text);
    std::erase_if(scripts, [&](const std::string& script) { return scripts_warned_of_.contains(script); });
    if (!scripts.empty()) resources_.log.warn("{}", missing_fonts_text(scripts));
    scripts_warned_of_.merge(scripts);
}

std::optional<Picture> Driver::screenshot(PictureFormat format, const Progress& progress) {
    const Indices indices = resources_.options.highlight ? Indices::Drawn : Indices::None;
    return masked_screenshot(context_.current(progress), observer_.shown(), resources_.secrets.redactor(), format,
                             indices, progress);
}

std::optional<Picture> Driver::last_screenshot(const Progress& progress) {
    context_.current(progress)->answer_dialog(false, "", progress);
    return masked_screenshot(context_.current(progress), observer_.shown(), resources_.secrets.redactor(),
                             PictureFormat::Png, Indices::None, progress);
}

Outcome Driver::perform(const Action& action, std::optional<Size> points, const ProgramHook& run_program,
                        const Progress& progress) {
    const Position before = position_in(context_);
    // A program may have resized the tab.
    ActionScope scope(resources_, context_, observer_, *input_style_,
                      points.value_or(before.viewport.value_or(resources_.options.viewport)), progress);
    Outcome& outcome = scope.outcome;
    outcome.action = action;
    scope.files = &files_;
    scope.run_program = run_program;
    const auto first_tab = interim_.begin_action(outcome);
    const auto* typing = action.as<TypeAction>();
    const bool types_secret = typing != nullptr && resources_.secrets.has_placeholder(typing->text);
    if (types_secret) ++secret_typing_;
    try {
        run(action, scope);
    } catch (const Error& error) {
        const bool is_unmarked = error.committed() == Committed::No;
        outcome.error = is_unmarked && outcome.sent_input ? error.with(Committed::Yes) : error;
        if (error.code() == Code::Interrupted) stop_navigating(context_);
    }
    if (types_secret) ++secret_typing_;

    if (auto refusal = context_.take_login_refusal(); refusal && !(outcome.error && outcome.error->ends_run())) {
        outcome.error = refusal->with(outcome.sent_input ? Committed::Yes : Committed::No);
    }

    outcome.arrival = arrival_between(before, position_in(context_));
    interim_.end_action(outcome, first_tab, progress);
    return std::move(outcome);
}

void Driver::preview_downloads(Outcome& outcome, const Progress& progress) {
    previews_.add_to(outcome.notices, progress.stop_token());
}

std::vector<std::string> Driver::take_notices() {
    std::vector<std::string> notices = interim_.take_notices();
    previews_.add_to(notices);
    return notices;
}

std::string Driver::url() {
    return position_in(context_).url;
}

std::vector<std::filesystem::path> Driver::downloads() {
    return context_.downloads().saved;
}

}  // namespace browser_agent
