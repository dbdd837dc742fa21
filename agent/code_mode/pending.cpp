#include "agent/code_mode/pending.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "agent/code_mode/limits.h"
#include "base/text.h"

namespace browser_agent::code_mode {
namespace {

constexpr Duration retry_interval = 20ms;

const OperationSpec& operation_named(const std::string& name) {
    static const auto table = [] {
        std::vector<OperationSpec> all;
        for (const auto part :
             {browser_operations, navigation_operations, event_operations, file_operations, tab_operations,
              input_operations, locator_action_operations, locator_query_operations}) {
            std::ranges::move(part(), std::back_inserter(all));
        }
        return all;
    }();
    const auto found = std::ranges::find(table, name, &OperationSpec::name);
    if (found == table.end()) throw Error(Code::ScriptError, "There is no operation {}.", in_quotes(shorten(name, 60)));
    return *found;
}

// Only numbers are taken over, as the worker can send anything.
Json source_of(const Json& origin) {
    const Json& source = member(origin, "source");
    if (!source.is_object()) return nullptr;
    return {{"line", integer_at(source, "line")}, {"column", integer_at(source, "column")}};
}

Attempt checked_attempt(const OperationSpec& spec, Call& call) {
    std::ignore = call.deadline();
    try {
        Attempt value = spec.attempt(call);
        if (value && to_text(*value).size() > limits::operation_result_bytes) {
            throw Error(Code::ResourceLimit, "An operation may give {} MiB. Read a smaller part of the page.",
                        limits::operation_result_bytes / limits::mebibyte);
        }
        return value;
    } catch (const Json::exception&) {
        throw Error(Code::InvalidAction, "An argument of {} has the wrong type.", spec.name);
    }
}

}  // namespace

Json error_object(const Error& error, const Json& origin, Driver& driver) {
    Json object = Json(Outcome{.error = error})["error"];
    object.update({{"operation", member(origin, "operation")},
                   {"operationIndex", member(origin, "operationIndex")},
                   {"source", source_of(origin)},
                   {"pageUrl", driver.url()}});
    return object;
}

void Pending::add_operation(const Json& request) {
    const OperationSpec& spec = operation_named(text_at(request, "name"));
    culprit_ = {{"operation", spec.name}, {"operationIndex", operations_asked_}, {"source", source_of(request)}};
    ++operations_asked_;
    const limits::Operations& most = program_.script.operations;
    if (!spec.name.starts_with("files.") && ++operations_counted_ > most.in_all) {
        throw Error(Code::ResourceLimit,
                    "A program may do {} operations. Read lists with allTextContents, or go on in another program.",
                    most.in_all);
    }
    if (operations_.size() == most.pending) {
        throw Error(Code::ResourceLimit, "{} operations may be pending at a time. Await them one by one.",
                    most.pending);
    }
    operations_.insert(
        spec.watches ? operations_.begin() : operations_.end(),
        {integer_at(request, "id"), culprit_, &spec, Call(program_, member(request, "fields"), spec.default_wait)});
}

void Pending::add_timer(const Json& request) {
    const double delay = std::max(0.0, number_at(request, "ms"));
    if (delay > static_cast<double>(limits::timer.count()))
        throw Error(Code::ResourceLimit, "sleep and setTimeout wait {} s at most.", limits::timer / 1s);
    if (timers_.size() == limits::pending_timers)
        throw Error(Code::ResourceLimit, "{} timers may be pending at a time.", limits::pending_timers);
    timers_.emplace(Clock::now() + Duration(static_cast<int>(delay)), integer_at(request, "id"));
}

void Pending::remove_timer(int id) {
    std::erase_if(timers_, [&](const auto& timer) { return timer.second == id; });
}

std::optional<Json> Pending::next_answer() {
    program_.progress.check();
    for (auto operation = operations_.begin(); operation != operations_.end(); ++operation) {
        if (auto answer = attempt(*operation)) {
            operations_.erase(operation);
            return answer;
        }
    }
    if (operations_.empty()) culprit_ = nullptr;
    const Duration left =
        timers_.empty() ? retry_interval : std::chrono::ceil<Duration>(timers_.begin()->first - Clock::now());
    if (left <= 0ms) return Json{{"id", timers_.extract(timers_.begin()).mapped()}};
    program_.progress.pause(std::min(left, retry_interval));
    return std::nullopt;
}

std::optional<Json> Pending::attempt(Operation& operation) {
    culprit_ = operation.origin;
    Call& call = operation.call;
    try {
        Attempt value = checked_attempt(*operation.spec, call);
        if (!value) return std::nullopt;
        report(operation, nullptr);
        return Json{{"id", operation.id}, {"value", std::move(*value)}};
    } catch (const Error& thrown) {
        const bool is_unmarked = call.sent_input && thrown.committed() == Committed::No;
        // It may name a file, whose name a site chose.
        const Error error = Error(thrown.code(), "{}", program_.resources.secrets.redactor().redact(thrown.what()))
                                .with(is_unmarked ? Committed::Yes : thrown.committed());
        if (error.code() == Code::ResourceLimit || error.ends_run() || program_.progress.expired()) throw Error(error);
        Json object = error_object(error, operation.origin, program_.driver);
        object.update(call.error_details);
        ++program_.trace.failed_operations;
        errors_[integer_at(operation.origin, "operationIndex")] = object;
        report(operation, object);
        return Json{{"id", operation.id}, {"error", std::move(object)}};
    }
}

void Pending::report(const Operation& operation, const Json& error) {
    if (error.is_null() && operation.call.notes.empty()) return;
    Json entry = operation.origin;
    entry["ok"] = error.is_null();
    if (!operation.call.notes.empty()) entry["output"] = join(operation.call.notes, " ");
    if (!error.is_null()) {
        for (const char* field : {"code", "message", "committed"}) entry["error"][field] = error[field];
    }
    output_.add_operation(std::move(entry));
}

void Pending::require_no_operation() {
    if (operations_.empty()) return;
    const Operation& first = operations_.front();
    culprit_ = first.origin;
    throw Error(Code::UnawaitedOperations, "The program ended while {} was pending. Await every browser call.",
                first.spec->name)
        .with(first.call.sent_input ? Committed::Yes : Committed::No);
}

Json Pending::error_of(int operation_index) const {
    const auto found = errors_.find(operation_index);
    return found == errors_.end() ? Json() : found->second;
}

}  // namespace browser_agent::code_mode
