// The same work on several threads.
#pragma once

#include <functional>
#include <stop_token>

namespace browser_agent {

// Each thread calls `work` until it returns false. After a stop request or an exception no further call is made, and
// `closing` tells those that still wait for something to do. Throws the first exception, once all have returned.
void repeat_in_parallel(int threads, const std::stop_token& stop,
                        const std::function<bool(int thread, const std::stop_token& closing)>& work);

}  // namespace browser_agent
