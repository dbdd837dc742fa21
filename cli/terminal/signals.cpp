#include "cli/terminal/signals.h"

#include <pthread.h>
#include <unistd.h>

#include <csignal>

#include "cli/terminal/console.h"

namespace browser_agent {

Signals::Signals() {
    // A write that fails is an error like any other.
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
    std::signal(SIGCHLD, SIG_DFL);  // Where the caller ignores it, no child's end could be waited for.
    sigset_t handled;
    sigemptyset(&handled);
    for (const int number : {SIGINT, SIGTERM}) sigaddset(&handled, number);
    // Under nohup it stays ignored.
    if (struct sigaction hangup{}; sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaddset(&handled, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &handled, nullptr);
    thread_ = std::jthread([this, handled](const std::stop_token& leaving) {
        for (int number = 0; sigwait(&handled, &number) == 0 && !leaving.stop_requested();) {
            if (exit_status_.exchange(128 + number) != 0) {
                Console::of_this_process().abandon();
                _exit(128 + number);
            }
            stop_.request_stop();
        }
    });
}

Signals::~Signals() {
    thread_.request_stop();
    pthread_kill(thread_.native_handle(), SIGINT);
}

}  // namespace browser_agent
