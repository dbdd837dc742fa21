#include "cdp/context/prompts.h"

#include <algorithm>

#include "base/net/url.h"
#include "base/text.h"
#include "cdp/context/printing.h"
#include "cdp/context/side_page.h"
#include "cdp/context/watched_frames.h"
#include "cdp/settle/timer_scripts.h"

namespace browser_agent {
namespace {

constexpr Duration prompt_download_start_timeout = 5s;
constexpr Duration prompt_download_limit = 30s;
constexpr Duration prompt_page_timeout = 3s;

// Nothing if the page could not be asked.
using KnownValues = std::optional<std::vector<std::string>>;

void tell(ContextParts& context, Notice facts) {
    context.connection.locked([&] { context.tab_list.notices.add(std::move(facts)); });
}

// Returns why it failed, or nothing. What a page asked for on the side is no reason to fail an action.
template <typename Attempt>
std::optional<std::string> failure_of(const Progress& progress, Attempt attempt) {
    try {
        attempt();
        return std::nullopt;
    } catch (const Error& error) {
        rethrow_if_fatal(error, progress);
        return error.what();
    }
}

void save_printout(ContextParts& context, const Json& printout, const KnownValues& hidden, const Progress& progress) {
    notice::Printout facts;
    const auto failure = failure_of(progress, [&] {
        const std::string pdf =
            pdf_of_printout(context, printout, hidden.value_or(std::vector<std::string>()), progress);
        facts.file = keep_pdf(context, text_at(printout, "title"), pdf).filename();
    });
    facts.failure = failure.value_or("");
    tell(context, std::move(facts));
}

// Returns whether it began.
bool await_download(const ContextParts& context, Clock::time_point asked_at, const Progress& progress) {
    const auto has_begun = [&] { return context.downloads.last_began() >= asked_at; };
    if (!context.connection.wait(progress.within(prompt_download_start_timeout), has_begun)) return false;
    context.connection.wait(progress.within(prompt_download_limit),
                            [&] { return !context.downloads.running_since(asked_at); });
    return true;
}

bool download_pdf(ContextParts& context, const ShownPdf& pdf, const Progress& progress) {
    const bool is_on_web = is_web_scheme(scheme_of(pdf.url));
    if (is_on_web && !context.connection.locked([&] { return context.guard.rules().allows_document(pdf.url); }))
        return false;
    const auto asked_at = Clock::now();
    for (const Frame& frame : pdf.tab->frames()) {
        const bool may_own_it = frame.parent_id.empty() || !is_on_web || frame.url == pdf.url;
        if (may_own_it && World(pdf.tab, frame, quiet_script(), progress).call("savePdf", {pdf.url}, progress) == true)
            return await_download(context, asked_at, progress);
    }
    if (!is_on_web) return false;
    // From the page's origin, so that the other site gets no cookie that the page could not make it get.
    const std::string origin = World(pdf.tab, pdf.tab->main_frame(), quiet_script(), progress).origin(progress);
    const SidePage page(context, origin,
                        fmt::format(R"(<link rel=icon href=data:,><meta http-equiv=refresh content="0;url={}">)",
                                    html_escaped(pdf.url)),
                        progress);
    return await_download(context, asked_at, progress);
}

void save_pdf(ContextParts& context, const ShownPdf& pdf, const Progress& progress) {
    bool is_saved = false;
    failure_of(progress, [&] { is_saved = pdf.tab->can_answer() && download_pdf(context, pdf, progress); });
    if (!is_saved) tell(context, notice::UnsavedPdf{filtered(context.filter, without_password(pdf.url))});
}

// Pasting takes no permission, which a page could see. Empty unless nobody else can have written to the clipboard.
std::string clipboard_text(ContextParts& context, const Progress& progress) {
    if (context.tab_list.prompt_watch().has_window || context.browser.target().pages.has_several_takers()) return "";
    std::string text;
    failure_of(progress, [&] {
        const SidePage page(context, "", "<link rel=icon href=data:,><textarea></textarea>", progress);
        page.call("Runtime.evaluate", {{"expression", "document.querySelector('textarea').focus()"}}, progress);
        page.call("Input.dispatchKeyEvent", {{"type", "rawKeyDown"}, {"commands", Json::array({"paste"})}}, progress);
        const Json read = page.call("Runtime.evaluate", {{"expression", "document.activeElement.value"}}, progress);
        text = text_at(member(read, "result"), "value");
    });
    return text;
}

void tell_copy(ContextParts& context, notice::Copy copy, const KnownValues& hidden) {
    const auto overlaps = [&](const std::string& value) {
        return contains(copy.text, value) || contains(value, trim(copy.text));
    };
    copy.is_private = hidden && !copy.text.empty() && std::ranges::any_of(*hidden, overlaps);
    copy.text = copy.is_private || !hidden ? "" : filtered(context.filter, copy.text);
    tell(context, std::move(copy));
}

// Without hooks, the browser's own dialog comes up. A request that leaves the page its input is a conditional one.
void cancel_passkey_dialog(ContextParts& context, const std::shared_ptr<Page>& tab, const Progress& progress) {
    for (const World& world : watched_frames(tab, progress)) {
        if (world.call("awaitsPasskey", {}, progress) != true || takes_input(tab, progress)) continue;
        world.call("cancelPasskey", {}, progress);
        tell(context, notice::BrowserPrompt{"passkey", notice::BrowserPrompt::Answer::Refused});
    }
}

}  // namespace

void answer_pending_prompts(ContextParts& context, const PrivateValues& private_values, const Progress& progress) {
    const auto tab = context.connection.locked([&] { return context.tab_list.current; });
    if (tab && tab->can_answer() && !tab->loading().is_navigating) {
        failure_of(progress, [&] {
            const Progress briefly = progress.within(prompt_page_timeout);
            if (tab->replace_cancelled_picker(briefly)) tell(context, notice::CancelledPicker{});
            if (context.tab_list.identity().stealth && !context.tab_list.prompt_watch().is_persons)
                cancel_passkey_dialog(context, tab, briefly);
        });
    }
    PendingPrompts pending = context.connection.locked([&] { return context.prompts.take(); });
    if (pending.has_clipboard_changed && pending.copies.empty())
        pending.copies.push_back({.text = clipboard_text(context, progress)});
    KnownValues hidden;
    if (!pending.copies.empty() || !pending.printouts.empty()) failure_of(progress, [&] { hidden = private_values(); });
    for (notice::Copy& copy : pending.copies) tell_copy(context, std::move(copy), hidden);
    for (const Json& printout : pending.printouts) save_printout(context, printout, hidden, progress);
    for (const ShownPdf& pdf : pending.pdfs) save_pdf(context, pdf, progress);
}

}  // namespace browser_agent
