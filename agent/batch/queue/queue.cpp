#include "agent/batch/queue/queue.h"

#include "agent/batch/queue/messages.h"
#include "base/text.h"
#include "vision/models/budget.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view queue_lua;
}  // namespace embedded

namespace {

constexpr Duration reconnect_interval = 500ms;
constexpr const char* longest_block_ms = "1000";

std::string flag_word(bool flag) {
    return flag ? "1" : "0";
}

template <typename Number>
std::string number_word(const std::optional<Number>& number) {
    return number ? fmt::to_string(*number) : "";
}

// The element of a reply as text. Empty if there is none.
std::string word_at(const Json& reply, std::size_t index) {
    return reply.is_array() && index < reply.size() && reply[index].is_string() ? reply[index].get<std::string>() : "";
}

}  // namespace

Queue::Queue(QueueAddress address, Log log, const Progress& progress)
    : address_(std::move(address)), log_(std::move(log)), redis_(std::in_place, address_.server, progress) {
    redis_->call({"PING"}, progress);
}

void Queue::open(const std::string& batch, const BudgetLimits& limits, const Usage& spent, const Progress& progress) {
    operate({"open", batch, number_word(limits.max_tokens), number_word(limits.max_cost),
             std::to_string(spent.input_tokens + spent.output_tokens), fmt::to_string(spent.cost_usd.value_or(0))},
            progress);
}

bool Queue::is_open(const std::string& batch, const Progress& progress) {
    return call({"EXISTS", key(batch, "budget")}, progress) == 1;
}

bool Queue::has_jobs_of(const std::string& batch, const Progress& progress) {
    return call({"EXISTS", key(batch, "states")}, progress) == 1;
}

void Queue::submit(const std::string& batch, const std::vector<Job>& jobs, const Progress& progress) {
    std::vector<std::string> words{"submit", batch};
    for (const Job& job : jobs) words.insert(words.end(), {job.id, job_message(job), flag_word(job.may_have_acted)});
    operate(std::move(words), progress);
}

void Queue::withdraw(const std::string& batch, const Progress& progress) {
    for (Json last = "0-0"; last.is_string();)
        last = operate({"withdraw", batch, std::to_string(claim_lease.count()), last.get<std::string>()}, progress);
}

std::vector<Delivery> Queue::deliveries(const std::string& batch, const Progress& progress) {
    const Json streams =
        call({"XREAD", "COUNT", "50", "BLOCK", longest_block_ms, "STREAMS", key(batch, "reports"), "0"}, progress);
    std::vector<Delivery> found;
    for (const Json& stream : streams) {
        for (const Json& entry : stream.at(1))
            found.push_back({word_at(entry, 0), word_at(entry.at(1), 1), read_report_message(word_at(entry.at(1), 3))});
    }
    return found;
}

void Queue::mark_collected(const std::string& batch, const Delivery& delivery, const Progress& progress) {
    operate({"collected", batch, delivery.entry, delivery.id}, progress);
}

void Queue::close(const std::string& batch, const Progress& progress) {
    operate({"close", batch}, progress);
}

bool Queue::has_worker(const Progress& progress) {
    return call({"EXISTS", address_.stream() + ":worker"}, progress) == 1;
}

std::optional<Claim> Queue::take(const std::string& worker, const Progress& progress) {
    // Nobody could renew a claim during an outage, so after one every worker gets the time to. The PING notices it.
    call({"PING"}, progress);
    const bool reclaims = !reconnected_at_ || elapsed_since(*reconnected_at_) > claim_lease;
    const Json taken = operate(
        {"take", worker, reclaims ? std::to_string(claim_lease.count()) : "", std::to_string(most_tries_of_a_job)},
        progress);
    if (taken.is_null()) return std::nullopt;
    return Claim{.entry = word_at(taken, 0),
                 .batch = word_at(taken, 1),
                 .id = word_at(taken, 2),
                 .message = word_at(taken, 3),
                 .may_have_acted = word_at(taken, 4) == flag_word(true),
                 .tries = taken.at(5).get<int>()};
}

void Queue::wait_for_job(const Progress& progress) {
    call({"XREAD", "COUNT", "1", "BLOCK", longest_block_ms, "STREAMS", address_.stream(), "$"}, progress);
}

bool Queue::is_empty(const Progress& progress) {
    return call({"XLEN", address_.stream()}, progress) == 0;
}

void Queue::renew(const std::string& worker, const std::vector<std::string>& entries, const Progress& progress) {
    std::vector<std::string> words{"renew", worker, std::to_string(claim_lease.count())};
    words.insert(words.end(), entries.begin(), entries.end());
    operate(std::move(words), progress);
}

bool Queue::holds(const std::string& worker, const Claim& claim, const Progress& progress) {
    return operate({"holds", worker, claim.entry}, progress) == 1;
}

bool Queue::begin_acting(const std::string& worker, const Claim& claim, const Progress& progress) {
    return operate({"begin_acting", worker, claim.entry, claim.batch}, progress) == 1;
}

void Queue::finish(const Claim& claim, const JobReport& report, const Progress& progress) {
    operate({"finish", claim.entry, claim.batch, claim.id, report_message(report)}, progress);
}

void Queue::give_back(const std::string& worker, const Claim& claim, bool may_have_acted, const Progress& progress) {
    operate({"give_back", worker, claim.entry, flag_word(may_have_acted)}, progress);
}

std::optional<Error> Queue::budget_objection(const std::string& batch, const Progress& progress) {
    const Json words =
        call({"HMGET", key(batch, "budget"), "maxTokens", "maxCost", "tokens", "cost", "unpriced"}, progress);
    const auto number = [&](std::size_t index) { return parse_number(word_at(words, index)); };
    const auto count = [&](std::size_t index) { return static_cast<std::int64_t>(number(index).value_or(0)); };
    if (number(1) && number(4)) {
        return Error(Code::BudgetSpent,
                     "--max-cost cannot hold, as a worker does not know the price of its model. Give the workers "
                     "--prices, or use --max-tokens.");
    }
    Budget budget(number(0) ? std::optional(count(0)) : std::nullopt, number(1));
    budget.spend({.input_tokens = count(2), .cost_usd = number(3)});
    try {
        budget.check();
    } catch (const Error& error) {
        return error;
    }
    return std::nullopt;
}

void Queue::charge(const std::string& batch, const Usage& usage, const Progress& progress) {
    operate({"charge", batch, std::to_string(usage.input_tokens + usage.output_tokens), number_word(usage.cost_usd)},
            progress);
}

std::string Queue::key(const std::string& batch, std::string_view part) const {
    return fmt::format("{}:{}:{}", address_.stream(), batch, part);
}

Json Queue::operate(std::vector<std::string> words, const Progress& progress) {
    words.insert(words.begin(), {"EVAL", std::string(embedded::queue_lua), "1", address_.stream()});
    return call(words, progress);
}

Json Queue::call(const std::vector<std::string>& words, const Progress& progress) {
    for (bool is_outage = false;; progress.pause(reconnect_interval)) {
        try {
            if (!redis_) redis_.emplace(address_.server, progress);
            Json reply = redis_->call(words, progress);
            if (is_outage) {
                reconnected_at_ = Clock::now();
                log_.info("The queue is back.");
            }
            return reply;
        } catch (const Error& error) {
            redis_.reset();
            if (error.code() != Code::QueueUnavailable) throw;
            if (!std::exchange(is_outage, true)) log_.warn("{} Trying again until it is back.", error.what());
        }
    }
}

}  // namespace browser_agent
