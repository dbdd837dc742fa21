#include "agent/record/conversation.h"

#include <fmt/chrono.h>

#include "base/text.h"
#include "vision/observation/fence.h"

namespace browser_agent {
namespace {

constexpr int format_version = 1;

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

}  // namespace

void Conversation::begin_step(int number, const Decision& decision) {
    if (last_.number > 0 || !last_.entries.empty()) past_.push_back(std::move(last_));
    while (!past_.empty() && std::ssize(past_) >= window_) past_.pop_front();
    last_ = {number, shorten(decision.goal, longest_goal)};
    remarks_.clear();
    if (decision.memory && !trim(*decision.memory).empty()) memory_ = cut(*decision.memory, longest_memory);
}

void Conversation::add_outcome(const std::string& words, const Outcome& outcome) {
    const std::string said = outcome_text(outcome);
    last_.entries.push_back(
        {fmt::format("{}: {}", shorten(words, longest_words), said.empty() ? "ok" : said), !outcome.sent_input});
    if (outcome.user_answer.empty()) return;
    from_user_.push_back(
        fmt::format("Asked {}, the user said: {}", in_quotes(shorten(words, longest_words)), outcome.user_answer));
    if (from_user_.size() > most_answers) from_user_.pop_front();
    add_remark("The user said: " + outcome.user_answer);
}

void Conversation::add_notice(const std::string& notice) {
    last_.entries.push_back({notice});
}

void Conversation::add_replayed(const std::string& words) {
    replayed_.push_back(fmt::format("{}. {}\n", ++replayed_count_, escaped(shorten(words, longest_words))));
    if (replayed_.size() > most_replayed) replayed_.pop_front();
}

std::string Conversation::background(int shrink_level) const {
    std::string text = fmt::format("Task: {}\nToday is {:%A %F}.", task_, fmt::localtime(std::time(nullptr)));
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
            steps += fmt::format(
                "- {}\n", escaped(shorten(entry.text, entry.is_finding ? longest_past_finding : longest_past_report)));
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

Json Conversation::save() const {
    const auto json_of = [](const Step& step) {
        Json entries = Json::array();
        for (const Entry& entry : step.entries)
            entries.push_back({{"text", entry.text}, {"isFinding", entry.is_finding}});
        return Json{{"step", step.number}, {"goal", step.goal}, {"entries", entries}};
    };
    Json steps = Json::array();
    for (const Step& step : past_) steps.push_back(json_of(step));
    steps.push_back(json_of(last_));
    return {{"version", format_version},
            {"task", task_},
            {"memory", memory_},
            {"answers", from_user_},
            {"replayed", replayed_},
            {"replayedCount", replayed_count_},
            {"steps", steps},
            {"remarks", remarks_}};
}

Conversation Conversation::load(const Json& saved, int window) {
    if (member(saved, "version") != format_version)
        throw Error(Code::BadInput, "This is no conversation of version {}.", format_version);
    try {
        Conversation loaded(saved.at("task").get<std::string>(), window);
        saved.at("memory").get_to(loaded.memory_);
        saved.at("answers").get_to(loaded.from_user_);
        saved.at("replayed").get_to(loaded.replayed_);
        saved.at("replayedCount").get_to(loaded.replayed_count_);
        for (const Json& step : saved.at("steps")) {
            loaded.begin_step(step.at("step").get<int>(), {.goal = step.at("goal").get<std::string>()});
            for (const Json& entry : step.at("entries"))
                loaded.last_.entries.push_back(
                    {entry.at("text").get<std::string>(), entry.at("isFinding").get<bool>()});
        }
        saved.at("remarks").get_to(loaded.remarks_);
        return loaded;
    } catch (const Json::exception& error) {
        throw Error(Code::BadInput, "The conversation is damaged: {}", error.what());
    }
}

}  // namespace browser_agent
