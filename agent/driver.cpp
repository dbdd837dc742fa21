#include "agent/driver.h"

#include "agent/actions/action_scope.h"
#include "agent/actions/fields.h"
#include "agent/site_logins.h"
#include "base/text.h"
#include "vision/capture/screenshot.h"
#include "vision/masks.h"

namespace browser_agent {
namespace {

struct Whereabouts {
    int tab = 0;
    int document = 0;
    std::string url;
    bool has_dialog = false;
};

Whereabouts whereabouts_in(Context& context) {
    const auto tab = context.current_if_any();
    if (!tab) return {};
    return {tab->number(), tab->main_frame().document, tab->url(), tab->dialog().has_value()};
}

// Pages put their filters in the query, and many buttons are links to "#": neither leads anywhere else.
std::string location_of(std::string url) {
    if (url.ends_with('#')) url.pop_back();
    if (const auto query = url.find('?'); query != std::string::npos) url.erase(query, url.find('#', query) - query);
    return url;
}

// Empty if the action left us where we were.
std::string move_between(const Whereabouts& before, const Whereabouts& after) {
    const std::string url = shorten(after.url, 200);
    if (after.has_dialog && !before.has_dialog) return "A dialog opened.";
    if (after.tab != before.tab)
        return after.tab == 0 ? "No tab is left." : fmt::format("Now in tab {}, on {}", after.tab, url);
    if (after.document != before.document || location_of(after.url) != location_of(before.url)) return "Now on " + url;
    return "";
}

void run(const Action& action, ActionScope& scope) {
    const bool needs_page = action.spec->effect == Effect::Changes || action.spec->effect == Effect::Scrolls;
    if (needs_page) {
        scope.progress.pause(scope.input_style.pause_for(Pause::BeforeAction));
        scope.tab()->require_answering();
    }
    try {
        scope.outcome.own_output = action.spec->run(scope, action.fields);
    } catch (const Error& error) {
        // What it did before it failed has effects too.
        if (!error.ends_run() && error.code() != Code::Timeout && scope.outcome.sent_input) scope.settle();
        throw;
    }
    scope.settle();
    if (scope.outcome.sent_input) scope.progress.pause(scope.resources.options.wait_after_action);
}

// The browser holds a tab's commands back while it navigates, so a load that nobody waits for would stall the next.
void stop_navigating(Context& context) {
    if (const auto tab = context.current_if_any(); tab && tab->loading().is_navigating) tab->stop_loading();
}

}  // namespace

Driver::Driver(Browser& browser, const Resources& resources, const std::filesystem::path& downloads,
               const Progress& progress)
    : resources_(resources),
      context_(browser, resources.options, downloads, page_text_filter(resources.secrets.redactor()), progress),
      login_(context_, resources.options, resources.storage_state, resources.log, progress) {
    browser.offer_logins(site_logins(resources.options, resources.secrets));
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

Outcome Driver::perform(const Json& written, Size points, const Progress& progress) {
    const Whereabouts before = whereabouts_in(context_);
    ActionScope scope(resources_, context_, observer_, *input_style_, points, progress);
    Outcome& outcome = scope.outcome;
    outcome.action = written;
    bool types_secret = false;
    try {
        const Action action = read_action(written, resources_);
        outcome.action = action.fields;
        types_secret = resources_.secrets.has_placeholder(text_at(action.fields, "text"));
        if (types_secret) ++secret_typing_;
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

    std::vector<std::string> sentences = take_notices();
    if (!outcome.own_output.empty()) sentences.insert(sentences.begin(), outcome.own_output);
    if (std::string move = move_between(before, whereabouts_in(context_)); !move.empty()) {
        outcome.moved_on = true;
        sentences.push_back(std::move(move));
    }
    outcome.output = join(sentences, " ");
    return std::move(outcome);
}

std::vector<std::string> Driver::take_notices() {
    return context_.take_notices();
}

std::string Driver::url() {
    return whereabouts_in(context_).url;
}

std::vector<std::filesystem::path> Driver::downloads() {
    return context_.downloads().saved;
}

}  // namespace browser_agent
