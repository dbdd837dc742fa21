#include "base/progress.h"

#include <thread>

#include "tests/base/failure.h"

namespace browser_agent {
namespace {

TEST_CASE("progress: deadlines only shrink") {
    const Progress progress(60s);
    CHECK(progress.within(1h).deadline() == progress.deadline());
    CHECK(progress.within(1s).remaining() <= 1s);
    CHECK(Progress(-1s).remaining() == 0ms);
    CHECK_FAILS(progress.within(0ms).check(), "TIMEOUT");
}

TEST_CASE("progress: a pause lasts its length, or until the deadline") {
    const auto start = Clock::now();
    Progress(60s).pause(20ms);
    CHECK(elapsed_since(start) >= 20ms);
    CHECK_FAILS(Progress(10ms).pause(1h), "TIMEOUT");
}

TEST_CASE("progress: a stop request wakes a pause, also in a narrower progress") {
    std::stop_source stop;
    const Progress progress(60s, stop.get_token());
    const std::jthread stopper([&] {
        Progress(60s).pause(10ms);
        stop.request_stop();
    });
    CHECK_FAILS(progress.within(30s).pause(30s), "INTERRUPTED");
    CHECK(progress.remaining() > 35s);
}

}  // namespace
}  // namespace browser_agent
