// What a model is reminded of at each step, as a value. Its size does not grow with the run.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "agent/actions/outcome.h"
#include "agent/record/decision.h"

namespace browser_agent {

class Conversation {
public:
    Conversation(std::string task, int window) : task_(std::move(task)), window_(window) {}

    // Moves the last step's results into the past.
    void begin_step(int number, const Decision& decision);
    void add_outcome(const std::string& words, const Outcome& outcome);
    // A finding was asked for by the model, and so is worth more room later than a report of a click.
    void add_result(const std::string& words, const std::string& said, bool is_finding);
    // What the user said to the action of these words.
    void add_answer(const std::string& words, const std::string& answer);
    // The user has had the browser. The note may be empty.
    void add_takeover(const std::string& note);
    // Something that the browser reported, which may hold the page's words.
    void add_notice(const std::string& notice);
    // An action that a flow has done. Unlike a model's own, it is listed for as long as the run lasts.
    void add_replayed(const std::string& words);
    // Our own words, shown with the next step only.
    void add_remark(std::string remark) { remarks_.push_back(std::move(remark)); }

    // The result with which the task was done, if it was.
    void set_answer(std::optional<std::string> answer) { answer_ = std::move(answer); }
    // It takes the place of a task that is done, and adds to any other.
    void add_further_task(const std::string& task);

    // The task, the model's memory and the steps before the last.
    [[nodiscard]] std::string background(int shrink_level) const;
    // What came of the last step.
    [[nodiscard]] std::string news(int shrink_level) const;

private:
    struct Entry {
        std::string text;
        bool is_finding = false;
        std::string brief;  // If set, it takes the place of the text once the step is no longer the last.
    };
    struct Step {
        int number = 0;
        std::string goal;
        std::vector<Entry> entries;
    };

    void remember(std::string from_user);

    std::deque<std::string> done_tasks_;
    std::string task_;
    std::optional<std::string> answer_;
    int window_;
    std::string memory_;
    std::deque<std::string> from_user_;
    std::deque<std::string> replayed_;
    std::size_t replayed_count_ = 0;
    std::deque<Step> past_;
    Step last_;
    std::vector<std::string> remarks_;
};

}  // namespace browser_agent
