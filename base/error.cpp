#include "base/error.h"

#include <cerrno>
#include <system_error>

namespace browser_agent {

std::string_view code_name(Code code) {
    switch (code) {
        case Code::InvalidAction: return "INVALID_ACTION";
        case Code::NotFound: return "NOT_FOUND";
        case Code::NotUnique: return "NOT_UNIQUE";
        case Code::StaleElement: return "STALE_ELEMENT_REFERENCE";
        case Code::NotActionable: return "ELEMENT_NOT_ACTIONABLE";
        case Code::PageChanged: return "PAGE_CHANGED";
        case Code::NavigationFailed: return "NAVIGATION_FAILED";
        case Code::OutcomeUnknown: return "ACTION_OUTCOME_UNKNOWN";
        case Code::Timeout: return "TIMEOUT";
        case Code::DomainBlocked: return "DOMAIN_BLOCKED";
        case Code::NotPermitted: return "NOT_PERMITTED";
        case Code::ProtectedControl: return "PROTECTED_CONTROL";
        case Code::ApprovalDenied: return "APPROVAL_DENIED";
        case Code::ConnectionNotFound: return "CONNECTION_NOT_FOUND";
        case Code::ResourceLimit: return "RESOURCE_LIMIT_EXCEEDED";
        case Code::UnawaitedOperations: return "UNAWAITED_OPERATIONS";
        case Code::OutputTooLarge: return "OUTPUT_TOO_LARGE";
        case Code::ScriptError: return "SCRIPT_ERROR";
        case Code::ToolFailed: return "TOOL_FAILED";
        case Code::BadInput: return "BAD_INPUT";
        case Code::FileSystem: return "FILE_SYSTEM";
        case Code::BrowserUnavailable: return "BROWSER_UNAVAILABLE";
        case Code::ModelUnavailable: return "MODEL_UNAVAILABLE";
        case Code::QueueUnavailable: return "QUEUE_UNAVAILABLE";
        case Code::BudgetSpent: return "BUDGET_SPENT";
        case Code::Interrupted: return "INTERRUPTED";
    }
    return "UNKNOWN";
}

std::string last_system_error() {
    return std::generic_category().message(errno);
}

}  // namespace browser_agent
