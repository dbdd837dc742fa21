#include "agent/batch/parallel.h"

#include <exception>
#include <thread>
#include <vector>

namespace browser_agent {

void repeat_in_parallel(int threads, const std::stop_token& stop,
                        const std::function<bool(int thread, const std::stop_token& closing)>& work) {
    std::stop_source closing;
    const std::stop_callback on_stop(stop, [&] { closing.request_stop(); });
    std::exception_ptr first_failure;
    const auto repeat = [&](int thread) {
        try {
            while (!closing.stop_requested() && work(thread, closing.get_token())) continue;
        } catch (const std::exception&) {
            if (closing.request_stop()) first_failure = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> others;
        for (int thread = 1; thread < threads; ++thread) others.emplace_back(repeat, thread);
        repeat(0);
    }
    if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace browser_agent
