#include "agent/record/conversation.h"

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include "agent/record/action_words.h"
#include "base/text.h"
#include "vision/observation/fence.h"

namespace browser_agent {
namespace {

// In bytes.
constexpr std::size_t longest_memory = 4000;
constexpr std::size_t longest_goal = 160;
constexpr std::size_t longest_words = 200;
constexpr std::size_t longest_news = 20'000;
constexpr std::size_t longest_past_report = 240;
constexpr std::size_t longest_past_finding = 1200;
constexpr std::size_t most_answers = 10;
constexpr std::size_t most_replayed = 100;

std::string cut(const std::string& text, std::size_t bytes) {
    if (text.size() <= bytes) return text;
    return fmt::format("{}… ({} more bytes are not shown)", prefix_of(text, bytes), text.size() - bytes);
}

std::string entry_text(const std::string& words, const std::string& said) {
    return fmt::format("{}: {}", shorten(words, longest_words), said.empty() ? "ok" : said);
}

}  // namespace

void Conversation::begin_step(int number, const Decision& decision) {
    if (last_.number > 0 || !last_.entries.empty()) past_.push_back(std::move(last_));
    while (!past_.empty() && std::ssize(past_) >= window_) past_.pop_front();
    last_ = {number, shorten(decision.goal, longest_goal)};
    remarks_.clear();
    if (decision.memory && !trim(*decision.memory).empty()) memory_ = cut(*decision.memory, longest_memory);
}

void Conversation::add_outcome(const std::string& words, const Outcome& outcome) {
    add_result(words, outcome_text(outcome), !outcome.sent_input || outcome.action.spec().has_parts);
    last_.entries.back().brief = entry_text(words, brief_outcome_text(outcome));
    if (!outcome.user_answer.empty()) add_answer(words, outcome.user_answer);
}

void Conversation::add_result(const std::string& words, const std::string& said, bool is_finding) {
    last_.entries.push_back({entry_text(words, said), is_finding});
}

void Conversation::add_answer(const std::string& words, const std::string& answer) {
    remember(fmt::format("Asked {}, the user said: {}", in_quotes(shorten(words, longest_words)), answer));
    add_remark("The user said: " + answer);
}

void Conversation::add_takeover(const std::string& note) {
    add_notice("The user took over the browser for a while.");
    add_remark(
        "The user has handed the browser back, and may have done part of the task. Go on from the page as it is.");
    if (note.empty()) return;
    remember(fmt::format("After step {}, the user said: {}", last_.number, note));
    add_remark("The user said: " + note);
}

void Conversation::remember(std::string from_user) {
    from_user_.push_back(std::move(from_user));
    if (from_user_.size() > most_answers) from_user_.pop_front();
}

void Conversation::add_further_task(const std::string& task) {
    if (answer_) {
        done_tasks_.push_back(fmt::format("Earlier task, which is done: {}\nYour answer: {}\n", task_,
                                          escaped(cut(*answer_, longest_memory))));
        if (done_tasks_.size() > most_answers) done_tasks_.pop_front();
        task_ = task;
        answer_.reset();
    } else {
        task_ += "\nThe user has added: " + task;
    }
    add_remark("The user now says: " + task);
}

void Conversation::add_notice(const std::string& notice) {
    last_.entries.push_back({notice});
}

void Conversation::add_replayed(const std::string& words) {
    replayed_.push_back(fmt::format("{}. {}\n", ++replayed_count_, escaped(shorten(words, longest_words))));
    if (replayed_.size() > most_replayed) replayed_.pop_front();
}

std::string Conversation::background(int shrink_level) const {
    std::string text = fmt::format("{}Task: {}\nToday is {:%A %F}.", fmt::join(done_tasks_, ""), task_,
                                   fmt::localtime(std::time(nullptr)));
    for (const std::string& answer : from_user_) text += '\n' + answer;
    if (!replayed_.empty()) {
        text += "\n\nThese actions for this task were replayed from a recording. They are done: do not repeat them.\n" +
                fenced("results", fmt::to_string(fmt::join(replayed_, "")));
    }
    std::string steps;
    for (auto step = past_.end() - (std::ssize(past_) >> shrink_level); step != past_.end(); ++step) {
        steps +=
            step->number == 0 ? "Before step 1:\n" : fmt::format("Step {}: {}\n", step->number, escaped(step->goal));
        for (const Entry& entry : step->entries) {
            const std::string& told = entry.brief.empty() ? entry.text : entry.brief;
            steps += fmt::format("- {}\n",
                                 escaped(shorten(told, entry.is_finding ? longest_past_finding : longest_past_report)));
        }
    }
    if (!steps.empty()) text += "\n\nThe last steps before the previous one:\n" + fenced("results", steps);
    if (!memory_.empty()) text += "\n\nYour memory: " + memory_;
    return text;
}

std::string Conversation::news(int shrink_level) const {
    std::string results;
    for (const Entry& entry : last_.entries)
        results += fmt::format("- {}\n", escaped(cut(entry.text, longest_news >> shrink_level)));
    std::vector<std::string> parts;
    if (!last_.goal.empty()) parts.push_back("Your last goal: " + escaped(last_.goal));
    if (!results.empty()) parts.push_back(fenced("results", results));
    parts.insert(parts.end(), remarks_.begin(), remarks_.end());
    return join(parts, "\n");
}

}  // namespace browser_agent
