#include "agent/resume/reopening.h"

#include "agent/actions/handlers/navigation.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_address = 200;
constexpr std::size_t longest_list = 1000;

// It belongs to no step, so only a failure is told of.
void perform_reopening(const RunScope& run, const Action& action) {
    const Outcome outcome =
        run.dispatcher.perform({.action = action, .is_confirmed = true, .is_journaled = false}, run.progress);
    require_run_alive(outcome, run.progress);
    if (outcome.error) run.conversation.add_outcome(run.dispatcher.words_for(action, {}), outcome);
}

void tell_of_lost_page(const KeptTab& tab, Conversation& conversation) {
    const std::string address = shorten(tab.url, longest_address);
    if (!tab.is_posted) return conversation.add_notice(address + " could not be opened again.");
    conversation.add_result("The answer to a form that was sent, which cannot be opened again",
                            tab.text.empty() ? address : fmt::format("{} showed: {}", address, tab.text), true);
    conversation.add_remark("That form has been sent. Do not send it again because you see it empty.");
}

// The steps that made them may be out of the model's sight by now.
void tell_of_files(const RunScope& run) {
    std::vector<std::string> names;
    for (const RunFiles::Entry& file : run.driver.files().list()) {
        if (file.source != "offered") names.push_back(in_quotes(file.name));
    }
    if (!names.empty()) run.conversation.add_result("The run's files", shorten(join(names, ", "), longest_list), true);
}

}  // namespace

void reopen(const RunScope& run, const Resumption& resumed) {
    Context& context = run.driver.context();
    const bool keeps_tabs = resumed.new_start_url.empty();
    if (!keeps_tabs) perform_reopening(run, NavigateAction{resumed.new_start_url});
    std::shared_ptr<Page> current;
    bool has_tab = false;
    for (const KeptTab& tab : resumed.point.tabs) {
        if (tab.is_posted || tab.reopen_at != tab.url) tell_of_lost_page(tab, run.conversation);
        if (!keeps_tabs || tab.reopen_at.empty()) continue;
        perform_reopening(run, NavigateAction{tab.reopen_at, std::exchange(has_tab, true)});
        if (tab.is_current) current = context.current_if_any();
    }
    if (current && current != context.current_if_any()) perform_reopening(run, SwitchTabAction{current->number()});
    tell_of_files(run);
    const RunResult& earlier = resumed.earlier.result;
    if (earlier.earlier_initial_actions.size() < resumed.point.opening_actions.size() && earlier.step_count() == 0)
        run.resources.log.warn("The run stopped among its initialActions. The rest of them are left out.");
    run.conversation.add_remark(fmt::format(
        "The run was stopped, and goes on in a new browser window: indices are new, and what was typed but not sent is "
        "gone.{}",
        resumed.has_lost_login ? " You may have to sign in again." : ""));
}

}  // namespace browser_agent
