#include "agent/server/tool_server.h"

#include "agent/actions/fields.h"
#include "agent/server/tool_call.h"
#include "agent/server/tools.h"
#include "base/text.h"

namespace browser_agent {
namespace {

ToolAnswer answer_of(const ToolSpec& tool, ToolCall& call) {
    try {
        call.wait_for_turn();
        return tool.run(call);
    } catch (const Error& error) {
        return {.error = error};
    } catch (const std::exception& error) {
        return {.error = Error(Code::OutcomeUnknown, "Internal error: {}", error.what())};
    }
}

}  // namespace

ToolServer::ToolServer(ToolServerSetup setup)
    : setup_(std::move(setup)),
      backends_(setup_.resources.options, setup_.resources.environment),
      approvals_(setup_.resources.options.domain_rules),
      sandbox_(setup_.resources.options, setup_.resources.environment) {}

ToolServer::Work ToolServer::accept(const ToolSpec& tool, const Json& arguments) {
    Json fields;
    try {
        tool.form.require_available(setup_.resources);
        fields = read_fields(tool.form, arguments);
        if (const auto problem = unknown_target(tool.form, arguments)) throw Error(*problem);
    } catch (const Error& error) {
        return [error](const Caller&) { return ToolAnswer{.error = error}; };
    }
    if (tool.scope == Scope::NewConnection) fields[connection_field] = new_connection_id();
    const auto ticket = std::make_shared<CallQueue::Ticket>(queue_, text_at(fields, connection_field));
    if (tool.scope == Scope::None) ticket->leave();
    return [this, &tool, fields, ticket](Caller caller) {
        caller.purpose =
            text_at(fields, "summary", text_at(fields, "task", fmt::format("The tool {}", tool.form.name)));
        ToolCall call(*this, fields, caller, *ticket);
        ToolAnswer answer = answer_of(tool, call);
        if (answer.error && answer.error->code() == Code::BrowserUnavailable) call.drop_connection_if_dead();
        return answer;
    };
}

Models ToolServer::models(const Caller& caller, const Progress& progress) {
    const std::scoped_lock lock(models_mutex_);
    if (!models_)
        models_ =
            open_models(setup_.resources.options, setup_.environment, setup_.resources.log, caller.person(), progress);
    return *models_;
}

std::size_t ToolServer::connection_count() const {
    const std::scoped_lock lock(mutex_);
    return connections_.size();
}

bool ToolServer::is_idle() const {
    const std::scoped_lock lock(mutex_);
    return connections_.empty() && handed_over_.empty();
}

std::shared_ptr<BrowserSession> ToolServer::open(const std::string& id, std::string_view backend,
                                                 const Progress& progress) {
    return std::make_shared<BrowserSession>(id, backends_.choose(backend, progress), backends_, approvals_,
                                            setup_.resources, progress);
}

void ToolServer::remember(const std::shared_ptr<BrowserSession>& browser) {
    const std::scoped_lock lock(mutex_);
    if (connections_.size() == max_connections) {
        throw Error(Code::ResourceLimit, "{} connections are open. End one with connection_finalize first.",
                    max_connections);
    }
    connections_[browser->id()] = browser;
}

std::shared_ptr<BrowserSession> ToolServer::find(const std::string& id) const {
    const std::scoped_lock lock(mutex_);
    if (id.empty() && connections_.size() == 1) return connections_.begin()->second;
    if (const auto found = connections_.find(id); found != connections_.end()) return found->second;
    if (connections_.empty())
        throw Error(Code::ConnectionNotFound, "No connection is open. Open one with connection_request.");
    std::vector<std::string> ids;
    for (const auto& entry : connections_) ids.push_back(entry.first);
    if (id.empty())
        throw Error(Code::ConnectionNotFound, "Several connections are open. Give connectionId: {}.", join(ids, ", "));
    throw Error(Code::ConnectionNotFound, "There is no connection {}. These are open: {}.", in_quotes(shorten(id, 40)),
                join(ids, ", "));
}

void ToolServer::forget(const std::string& id) {
    const std::scoped_lock lock(mutex_);
    connections_.erase(id);
}

void ToolServer::hand_over(const std::string& id) {
    const std::scoped_lock lock(mutex_);
    handed_over_.push_back(connections_.at(id));
}

}  // namespace browser_agent
