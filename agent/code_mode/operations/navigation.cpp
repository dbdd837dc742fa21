// Takes a tab elsewhere, and waits for it to get there.
#include "agent/actions/handlers/navigation.h"

#include <string>

#include "agent/code_mode/locator.h"
#include "agent/code_mode/operations.h"
#include "base/cleanup.h"
#include "base/text.h"
#include "cdp/settle.h"

namespace browser_agent::code_mode {
namespace {

bool may_ask_person(const ProgramState& program) {
    const Options& options = program.resources.options;
    // An allow-list answers for every origin.
    const bool asks_about_origins =
        program.driver.context().browser().capabilities().belongs_to_person && options.domain_rules.allowed.empty();
    const bool browser_asks = program.driver.context().browser().capabilities().asks_person;
    return (browser_asks && asks_about_origins) ||
           (program.resources.ask_person && (options.confirm || asks_about_origins));
}

template <typename Typed>
Attempt go(Call& call) {
    call.program.driver.context().switch_to(call.tab());  // Leaving a page needs no leave to read it.
    navigate_in_time(call, call.action<Typed>({"url"}));
    return Json();
}

Attempt close(Call& call) {
    const auto tab = call.tab();
    call.perform(CloseTabAction{tab->number()});
    if (!tab->dialog()) call.notes.clear();
    const auto current = call.program.driver.context().current_if_any();
    return Json(current ? current->number() : 0);
}

// Gives the tab's place as soon as that is not "since". The worker judges the address.
Attempt next_place(Call& call) {
    const auto tab = call.tab();
    const auto location = [&] { return Json{{"url", tab->url()}, {"document", tab->main_frame().document}}; };
    if (location() == member(call.fields, "since"))
        return call.wait_or_fail(
            Error(Code::Timeout, "The tab did not get there in time. It is on {}", shorten(tab->url(), 200)));
    Context& context = call.program.driver.context();
    const bool is_loading = tab->loading().has_unseen_page;
    if (is_loading && call.fields.contains("since") && context.current(call.progress) == tab)
        Settler(context).wait(call.progress);
    return location();
}

Attempt wait_for_load_state(Call& call) {
    const std::string state = text_at(call.fields, "state", "load");
    if (state != "load" && state != "domcontentloaded" && state != "networkidle")
        throw Error(Code::InvalidAction, "The state is load, domcontentloaded or networkidle.");
    const auto tab = call.enter_tab();
    const Error late(Code::Timeout, "The page did not reach {} in time.", state);
    if (tab->loading().is_navigating) return call.wait_or_fail(late);
    const Attempt reached = ask_main_frame(call, "loadState");
    if (!reached || !flag_at(*reached, state == "domcontentloaded" ? "isParsed" : "isLoaded"))
        return call.wait_or_fail(late);
    if (state != "networkidle") return Json();
    // As Playwright has it: half a second without a request.
    constexpr Duration quiet_time = 500ms;
    const bool is_busy = tab->loading().has_requests;
    if (is_busy || !call.memory.has_value()) call.memory = Clock::now();
    if (elapsed_since(std::any_cast<Clock::time_point>(call.memory)) >= quiet_time) return Json();
    return call.wait_or_fail(late);
}

Attempt wait_for_timeout(Call& call) {
    const double wanted = number_at(call.fields, "ms", -1);
    if (wanted < 0 || wanted > static_cast<double>(limits::longest_wait.count()))
        throw Error(Code::InvalidAction, "waitForTimeout takes 0 to {} ms.", limits::longest_wait.count());
    if (!call.memory.has_value()) call.memory = Clock::now() + Duration(static_cast<int>(wanted));
    return Clock::now() >= std::any_cast<Clock::time_point>(call.memory) ? Attempt(Json()) : std::nullopt;
}

}  // namespace

void navigate_in_time(Call& call, const Action& action) {
    Context& context = call.program.driver.context();
    context.set_navigation_limit(std::chrono::ceil<Duration>(call.deadline() - Clock::now()));
    const Cleanup at_end = on_release([&] { context.set_navigation_limit(usual_navigation_limit); });
    try {
        // The person's time for an approval is not the server's.
        call.perform(action, may_ask_person(call.program) ? call.progress : call.progress.until(call.deadline()));
    } catch (const Error& error) {
        if (error.code() != Code::Timeout) throw;
        // Until the load ends, the browser would hold back every further command.
        context.current(call.progress)->stop_loading();
        throw Error(Code::Timeout, "The page did not load in time, so loading was stopped.").with(error.committed());
    }
}

std::vector<OperationSpec> navigation_operations() {
    constexpr Duration wait = limits::navigation_wait;
    return {{"tab.goto", go<NavigateAction>, wait},
            {"tab.reload", go<ReloadAction>, wait},
            {"tab.goBack", go<BackAction>, wait},
            {"tab.goForward", go<ForwardAction>, wait},
            {"tab.close", close},
            {"tab.waitForURL", next_place, wait},
            {"tab.expectNavigation", next_place, wait},
            {"tab.waitForLoadState", wait_for_load_state, wait},
            {"tab.waitForTimeout", wait_for_timeout}};
}

}  // namespace browser_agent::code_mode
