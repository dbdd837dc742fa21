#include "agent/dispatch/interim.h"

#include <algorithm>
#include <functional>
#include <iterator>

#include "agent/actions/handlers/keyboard.h"
#include "agent/dispatch/notice_text.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// A program can act for long without a look.
constexpr std::size_t most_kept = 30;
constexpr std::size_t most_told = 3;
constexpr std::size_t longest_message = 300;

template <typename Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
    std::ranges::move(more, std::back_inserter(items));
}

template <typename Item>
void keep_newest(std::vector<Item>& items, std::size_t count) {
    if (items.size() > count) items.erase(items.begin(), items.end() - static_cast<std::ptrdiff_t>(count));
}

// "Saving…" says nothing once it has gone.
bool tells_of_progress(const PageMessage& message) {
    return !message.is_alert && (message.pieces.back().ends_with("…") || message.pieces.back().ends_with("..."));
}

void watch_new_page(const std::shared_ptr<Page>& tab, const Progress& progress) {
    if (!tab->can_answer() || tab->loading().is_navigating) return;
    try {
        watch_messages(tab, progress);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
        // The action is done, and whatever asks the page next will meet the same.
    }
}

}  // namespace

std::vector<PageMessage> Interim::gather_messages(Page& tab) {
    std::vector<PageMessage> messages = browser_agent::take_messages(tab);
    for (const PageMessage& message : messages) {
        if (message.is_rewrite) rewrites_.push_back(message.text());
    }
    std::erase_if(messages, std::mem_fn(&PageMessage::is_rewrite));
    for (auto* list : {&messages_, &untaken_}) {
        append(*list, messages);
        keep_newest(*list, most_kept);
    }
    return messages;
}

void Interim::gather_notices() {
    std::ranges::transform(context_.take_notices(), std::back_inserter(notices_), notice_text);
}

std::shared_ptr<Page> Interim::begin_action(Outcome& outcome) {
    outcome.began = Clock::now();
    auto tab = context_.current_if_any();
    if (tab) gather_messages(*tab);
    return tab;
}

void Interim::end_action(Outcome& outcome, const std::shared_ptr<Page>& first_tab, const Progress& progress) {
    const auto last_tab = context_.current_if_any();
    if (last_tab && outcome.arrival && outcome.sent_input && !outcome.error) watch_new_page(last_tab, progress);
    if (first_tab && outcome.sent_input) first_tab->dismiss_requests_before(outcome.began);
    for (const auto& tab : {first_tab, last_tab == first_tab ? nullptr : last_tab}) {
        if (!tab) continue;
        append(outcome.requests, tab->requests_since(outcome.began));
        append(outcome.failures, tab->take_failed_requests());
        append(outcome.messages, gather_messages(*tab));
        std::ranges::copy_if(tab->traffic().open, std::back_inserter(outcome.open),
                             [&](const PageRequest& request) { return request.began >= outcome.began; });
    }
    note_typing(outcome);
    outcome.notices = take_notices();

    std::ranges::copy_if(outcome.requests, std::back_inserter(writes_), &PageRequest::is_accepted_write);
    keep_newest(writes_, most_kept);
    has_news_ = has_news_ || !outcome.notices.empty() || !outcome.failures.empty() || !outcome.open.empty();
}

// A field that holds other words has had a suggestion chosen, or a date written out.
void Interim::note_typing(Outcome& outcome) {
    std::vector<SpoiltValue> fields;
    if (last_typed_) fields.push_back(*last_typed_);
    // One that submits leaves its own field too.
    if (const auto* typed = outcome.result_of<TypeAction>())
        fields.push_back(last_typed_.emplace(SpoiltValue{typed->field, typed->entry.asked}));
    for (const std::string& held : std::exchange(rewrites_, {})) {
        const auto cut =
            std::ranges::find_if(fields, [&](const SpoiltValue& each) { return is_remnant(held, each.asked); });
        if (cut == fields.end()) continue;
        outcome.spoilt = {cut->field, cut->asked, held};
        notices_.push_back(fmt::format("The page changed {} as it was left: it holds {}.", cut->field,
                                       in_quotes(shorten(held, longest_message))));
    }
}

void Interim::end_at(const Observation& observation) {
    if (const auto tab = context_.current_if_any()) {
        gather_messages(*tab);
        if (const auto failures = tab->take_failed_requests(); !failures.empty())
            notices_.push_back(failure_sentence(failures));
    }
    tell_messages(observation);
    gather_notices();
    keep_newest(notices_, most_kept);

    stillness_ = {};
    if (observation.under_way.is_any()) {
        stillness_.remark = "The view is as it was, but the page is still at work. Wait before you repeat anything.";
    } else if (!writes_.empty()) {
        stillness_.notice = fmt::format("The view is as it was, but the page sent {}.", request_list(writes_));
    } else if (observation.is_restyled) {
        stillness_.remark = "The text and the controls in view are as they were, but their look has changed.";
    } else if (!has_news_ && notices_.empty()) {
        stillness_.remark = "Nothing changed in the text or the controls that are in view.";
    }
    messages_.clear();
    writes_.clear();
    has_news_ = false;
}

void Interim::tell_messages(const Observation& observation) {
    std::vector<std::string> missed;
    std::vector<std::string> alerts;
    for (const PageMessage& message : messages_) {
        // In a view that is as it was, an alert that is shown once more is all that tells of an answer.
        const bool is_seen = message.is_in(observation) && !(observation.is_unchanged && message.is_alert);
        const std::string words = in_quotes(shorten(message.text(), longest_message));
        auto& list = message.is_alert ? alerts : missed;
        if (!is_seen && !message.was_there && !message.is_told && !tells_of_progress(message) &&
            std::ranges::count(list, words) == 0)
            list.push_back(words);
    }
    append(missed, std::move(alerts));  // Last, so that they are kept.
    keep_newest(missed, most_told);
    if (!missed.empty()) notices_.push_back(fmt::format("Meanwhile the page showed {}.", join(missed, ", ")));
}

std::vector<PageMessage> Interim::take_messages() {
    if (const auto tab = context_.current_if_any()) gather_messages(*tab);
    return std::exchange(untaken_, {});
}

std::vector<std::string> Interim::take_notices() {
    gather_notices();
    return std::exchange(notices_, {});
}

}  // namespace browser_agent
