#include "base/progress.h"

#include <condition_variable>
#include <mutex>

#include "base/error.h"

namespace browser_agent {

Duration Progress::remaining() const {
    return std::max(0ms, std::chrono::ceil<Duration>(deadline_ - Clock::now()));
}

void Progress::check_stop() const {
    if (stop_.stop_requested()) throw Error(Code::Interrupted, "Interrupted.");
}

void Progress::check() const {
    check_stop();
    if (expired()) throw Error(Code::Timeout, "The time allowed ran out.");
}

void Progress::pause(Duration length) const {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_until(lock, stop_, within(length).deadline_, [] { return false; });
    check();
}

void rethrow_if_fatal(const Error& error, const Progress& progress) {
    if (error.ends_run()) throw Error(error);
    progress.check();
}

}  // namespace browser_agent
