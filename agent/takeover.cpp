#include "agent/takeover.h"

#include "base/text.h"

namespace browser_agent {
namespace {

constexpr Duration longest_pause = 24h;

}  // namespace

bool Takeover::offer() {
    if (!is_wanted_ || !resources_.ask_person || !is_wanted_()) return false;
    journal_.taken_over();
    const auto start = Clock::now();
    const Duration time_left = progress_.remaining();
    const auto answer = resources_.ask_person(
        "Paused. The browser is yours. Press Enter to hand it back, after a note for the model if you like.",
        Progress(longest_pause, progress_.stop_token()));
    if (!answer) throw Error(Code::Interrupted, "The browser was not handed back.");
    progress_ = Progress(time_left, progress_.stop_token());
    const std::string note = resources_.secrets.redactor().redact(trim(*answer));
    journal_.handed_back(note, elapsed_since(start));
    conversation_.add_takeover(note);
    return has_happened_ = true;
}

}  // namespace browser_agent
