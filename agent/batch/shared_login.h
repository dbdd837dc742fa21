// The login that jobs start from. When it has expired, one job signs in, and the others take over what that one got.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>

#include "agent/dispatch/dispatcher.h"
#include "agent/task/variables.h"
#include "base/cleanup.h"

namespace browser_agent {

struct StorageChange;

// Any thread may call it.
class SharedLogin {
public:
    using State = std::shared_ptr<const StorageState>;

    // Either the job's turn to sign in, or a login that is newer than its own, or neither if it is to wait for nobody.
    struct Answer {
        Cleanup turn;
        State newer;
    };

    // Without a state, jobs share no login.
    explicit SharedLogin(State state) : state_(std::move(state)) {}

    [[nodiscard]] State state() const;
    // For a job that is about to sign in. Waits while another does.
    [[nodiscard]] Answer ask(const State& own, const Progress& progress);
    void update(const StorageChange& change);
    // Jobs type a secret whatever login they have, so waiting for each other gains them nothing.
    void stop_taking_turns();

private:
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    State state_;
    bool is_signing_in_ = false;
    bool takes_turns_ = true;
};

// One job's part in that. A job that types a secret is taken to be signing in.
class JobLogin {
public:
    JobLogin(SharedLogin& shared, const Variables& row) : shared_(shared), row_(row), state_(shared.state()) {}

    [[nodiscard]] const SharedLogin::State& state() const { return state_; }
    [[nodiscard]] bool has_taken_over() const { return has_taken_over_; }

    void attach(const Dispatcher& dispatcher) { dispatcher_ = &dispatcher; }
    // In place of a sign-in, may take over a newer login, open `start_url` with it, and throw to say so.
    void before_action(const Action& action, const std::string& start_url, const Progress& progress);
    // While the job's tabs are still open.
    void finish(const RunResult& result);

private:
    enum class Stage : std::uint8_t { NoSecretYet, SignsInForAll, SignsInForItself };

    [[nodiscard]] bool has_value_of_row(const std::string& text) const;

    SharedLogin& shared_;
    const Variables& row_;
    SharedLogin::State state_;
    const Dispatcher* dispatcher_ = nullptr;
    Stage stage_ = Stage::NoSecretYet;
    bool last_text_was_of_row_ = false;
    bool has_taken_over_ = false;
    Cleanup turn_;
};

}  // namespace browser_agent
