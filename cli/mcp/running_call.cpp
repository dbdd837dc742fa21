#include "cli/mcp/running_call.h"

#include "agent/server/tools.h"
#include "base/text.h"

namespace browser_agent::mcp {
namespace {

constexpr Duration person_timeout = 10min;
constexpr std::string_view input_name = "question";

// Whatever the order of the keys.
bool same_value(const Json& one, const Json& other) {
    return nlohmann::json(one) == nlohmann::json(other);
}

}  // namespace

RunningCall::RunningCall(MessageStream& stream, Envelope request, const Json& params, ToolServer::Work work)
    : stream_(stream),
      tool_(text_at(params, "name")),
      arguments_(member(params, "arguments")),
      request_(std::move(request)),
      thread_([this, work = std::move(work)](const std::stop_token& stop) {
          run(work, stop);
          has_ended_ = true;
      }) {}

bool RunningCall::answers(const Json& request_id) const {
    const std::scoped_lock lock(mutex_);
    return request_ && request_->id == request_id;
}

bool RunningCall::is_suspended_before(const Json& params) const {
    const std::scoped_lock lock(mutex_);
    return !request_ && text_at(arguments_, connection_field) == text_at(member(params, "arguments"), connection_field);
}

bool RunningCall::take_response(const Json& message) {
    const std::scoped_lock lock(mutex_);
    if (!request_ || question_key_.empty() || text_at(message, "id") != question_key_) return false;
    reply_ = member(message, "result");
    changed_.notify_all();
    return true;
}

bool RunningCall::take_repetition(const Envelope& request, const Json& params) {
    const std::scoped_lock lock(mutex_);
    if (request_ || thread_.get_stop_token().stop_requested() || text_at(params, "requestState") != question_key_)
        return false;
    if (text_at(params, "name") != tool_ || !same_value(member(params, "arguments"), arguments_)) return false;
    request_ = request;
    reply_ = member(member(params, "inputResponses"), input_name);
    changed_.notify_all();
    return true;
}

void RunningCall::run(const ToolServer::Work& work, const std::stop_token& stop) {
    Caller caller{.report = [this](std::string_view message) { report(message); }, .stop = stop};
    std::unique_lock lock(mutex_);
    const std::string& client = request_.value().client;
    caller.who = client.empty() ? "browser-agent mcp" : client + ", through MCP";
    if (request_.value().can_elicit)
        caller.ask = [this](const Question& question, const Progress& progress) { return ask(question, progress); };
    lock.unlock();
    const Json result = tool_result(work(caller));

    // The work goes on without an answer that comes too late, but its result is still owed.
    lock.lock();
    changed_.wait(lock, stop, [&] { return request_.has_value(); });
    if (!stop.stop_requested()) stream_.send(response(request_.value(), result));
}

void RunningCall::report(std::string_view message) {
    const std::scoped_lock lock(mutex_);
    if (!request_ || request_->progress_token.is_null()) return;
    stream_.send(
        notification("notifications/progress",
                     {{"progressToken", request_->progress_token}, {"progress", ++reports_}, {"message", message}}));
}

std::optional<std::string> RunningCall::ask(const Question& question, const Progress& progress) {
    const std::scoped_lock asking(asking_mutex_);
    progress.check();
    std::unique_lock lock(mutex_);
    if (!request_) return std::nullopt;
    question_key_ = random_hex(32);
    reply_.reset();
    if (request_->era == Era::Stateless) {
        const Json needs{{"inputRequests", {{input_name, elicitation(question)}}}, {"requestState", question_key_}};
        stream_.send(response(*std::exchange(request_, std::nullopt), needs, "input_required"));
    } else {
        Json request{{"jsonrpc", "2.0"}, {"id", question_key_}};
        request.update(elicitation(question));
        stream_.send(request);
    }

    const auto deadline = progress.within(person_timeout).deadline();
    if (changed_.wait_until(lock, progress.stop_token(), deadline, [&] { return reply_.has_value(); }))
        return elicited(question, *reply_);
    if (request_) stream_.send(notification("notifications/cancelled", {{"requestId", question_key_}}));
    progress.check();
    return std::nullopt;
}

}  // namespace browser_agent::mcp
