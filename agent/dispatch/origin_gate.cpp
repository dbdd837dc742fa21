#include "agent/dispatch/origin_gate.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "base/text.h"

namespace browser_agent {

using Standing = Approvals::Standing;

Cleanup OriginGate::attach_caller(const Caller& caller, const std::function<void()>& review, const Progress& progress) {
    if (page_ != nullptr) page_->introduce(asker_of(caller));
    if (page_ != nullptr ? !page_->can_ask() : !caller.ask) return nullptr;
    const std::scoped_lock lock(mutex_);
    can_ask_ = true;
    const auto asker = std::make_shared<std::jthread>(
        [this, &caller, review, limit = progress.remaining()](const std::stop_token& stop) {
            ask_each(caller, review, Progress(limit, stop));
        });
    return on_release([this, asker, review] {
        *asker = {};
        std::unique_lock ending(mutex_);
        can_ask_ = false;
        questions_.clear();
        refused_.clear();
        refusals_ = 0;
        ending.unlock();
        review();
    });
}

void OriginGate::begin_action() {
    const std::scoped_lock lock(mutex_);
    if (page_ != nullptr) refusals_ = 0;
}

Standing OriginGate::standing_of(const std::string& origin) const {
    const Standing standing = approvals_.standing_of(origin);
    const auto answer = page_ != nullptr ? page_->answer_for(origin) : ApprovalPage::Answer::None;
    if (standing == Standing::Blocked || answer == ApprovalPage::Answer::Blocked) return Standing::Blocked;
    return answer == ApprovalPage::Answer::Allowed ? Standing::Granted : standing;
}

Asker OriginGate::asker_of(const Caller& caller) const {
    return {redactor_.redact(caller.who), redactor_.redact(caller.purpose)};
}

Admission OriginGate::judge(const std::string& url) {
    const std::string origin = origin_of(url);
    const std::scoped_lock lock(mutex_);
    const Standing standing = origin.empty() ? Standing::Granted : standing_of(origin);
    if (standing == Standing::Granted) return Admission::Granted;

    std::string_view why;
    if (refusals_ >= most_refusals_in_a_call) why = "The person has refused too many others in this call.";
    if (refused_.contains(origin)) why = "The person did not allow it.";
    if (!can_ask_)
        why = "Nobody can be asked: use a terminal or an MCP client with elicitation, or set allowedDomains.";
    if (!can_ask_ && page_ != nullptr)
        why = page_->can_ask() ? "The person is asked only during a call."
                               : "The browser has no window to ask in: start it with one, or set allowedDomains.";
    if (standing == Standing::Blocked) why = "It is blocked.";
    if (!why.empty()) {
        refusal_ = Error(Code::ApprovalDenied, "{} is not approved in the person's browser. {}",
                         shorten(redactor_.redact(origin), 300), why);
        return Admission::Refused;
    }
    if (std::ranges::count(questions_, origin) == 0) questions_.push_back(origin);
    changed_.notify_all();
    return Admission::Pending;
}

bool OriginGate::is_blocked(const std::string& url) const {
    return standing_of(origin_of(url)) == Standing::Blocked;
}

void OriginGate::require(const std::string& url, const Progress& progress) {
    Admission admission = judge(url);
    for (; admission == Admission::Pending; admission = judge(url)) wait_for_answers(progress);
    if (admission == Admission::Refused) throw take_refusal().value();
}

void OriginGate::wait_for_answers(const Progress& progress) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_until(lock, progress.stop_token(), progress.deadline(), [&] { return questions_.empty(); }))
        progress.check();
}

std::optional<Error> OriginGate::take_refusal() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(refusal_, std::nullopt);
}

void OriginGate::ask_each(const Caller& caller, const std::function<void()>& review, const Progress& progress) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, progress.stop_token(), [&] { return !questions_.empty(); })) {
        const std::string origin = questions_.front();
        const bool may_ask = refusals_ < most_refusals_in_a_call && !progress.stop_token().stop_requested();
        lock.unlock();
        if (may_ask && standing_of(origin) == Standing::Unknown) ask_about(origin, caller, progress);
        lock.lock();
        if (standing_of(origin) != Standing::Granted && refused_.insert(origin).second) ++refusals_;
        lock.unlock();
        review();
        lock.lock();
        questions_.pop_front();
        changed_.notify_all();
    }
}

void OriginGate::ask_about(const std::string& origin, const Caller& caller, const Progress& progress) {
    // The end of a long host is what says whose it is, so it is never cut.
    const Question question{
        fmt::format("May the agent use {} in your browser, with your sign-ins there?", redactor_.redact(origin)),
        {"yes", "no", "never"}};
    try {
        if (page_ != nullptr) {
            caller.report(fmt::format("Waiting for an answer in the browser about {}", redactor_.redact(origin)));
            page_->ask_for_origin(origin, asker_of(caller), progress);
            return;
        }
        const std::string answer = ascii_lower(trim(caller.ask(question, progress).value_or("no")));
        if (answer == "yes" || answer == "y") approvals_.grant(origin);
        if (answer == "never") approvals_.block(origin);
    } catch (const Error&) {
        return;  // The call has ended, and no answer is a no.
    }
}

}  // namespace browser_agent
