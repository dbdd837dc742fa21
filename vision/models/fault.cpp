#include "vision/models/fault.h"

#include <fmt/format.h>

#include "base/json.h"
#include "vision/models/mentions.h"

namespace browser_agent {
namespace {

Fault transport_fault(const HttpResponse& response) {
    switch (response.failure) {
        case HttpFailure::Unreachable: return {FaultKind::Unreachable, response.failure_reason};
        case HttpFailure::Untrusted: return {FaultKind::Untrusted, response.failure_reason};
        case HttpFailure::TimedOut: return {FaultKind::TimedOut, response.failure_reason};
        case HttpFailure::TooLarge: return {FaultKind::TooLarge, response.failure_reason};
        default: return {FaultKind::Passing, response.failure_reason};
    }
}

// The status that an error inside a 200 stands for.
int status_inside(const Json& error) {
    const int code = integer_at(error, "code");
    if (code >= 400) return code;
    const auto labels = text_at(error, "type") + " " + text_at(error, "code");
    if (mentions(labels, {"authentication", "invalid_api_key"})) return 401;
    return contains(labels, "invalid_request") ? 400 : 500;
}

// `words` is the whole error in lower case, so that a type, a code, a detail or the message can each give it away.
FaultKind fault_kind_of(int status, std::string_view words) {
    if (status == 402 || mentions(words, {"insufficient_quota", "credit_balance_exhausted", "credit balance is too low",
                                          "spend_limit_", "usage_limit_exceeded", "api usage limits"})) {
        return FaultKind::EmptyAccount;
    }
    if (status == 429) {
        // Gemini suggests a short delay even when the day's quota is gone.
        if (mentions(words, {"perday", "per-day"})) return FaultKind::EmptyAccount;
        // One request that is above the allowance for a minute would never pass.
        return contains(words, "request too large") ? FaultKind::Overflow : FaultKind::RateLimited;
    }
    if (status < 500 &&
        mentions(words, {"failed_precondition", "location is not supported", "unsupported_country",
                         "organization has been disabled", "account_deactivated", "billing_not_active"})) {
        return FaultKind::RefusedAccount;
    }
    if (mentions(words, {"unable to process input image", "could not process image", "image_parse_error",
                         "failed to process image", "image exceeds"})) {
        return FaultKind::BadPicture;
    }
    if (contains(words, "requires more system memory")) return FaultKind::OutOfMemory;
    if (mentions(words, {"content_filter", "content_policy_violation", "invalid_prompt", "flagged"})) {
        return FaultKind::Filtered;
    }
    if (status == 401 || status == 403 || mentions(words, {"api_key_invalid", "api key not valid"})) {
        return FaultKind::RefusedKey;
    }
    if (status == 413 ||
        mentions(words, {"context_length", "context length", "context size", "context_size", "context window",
                         "context limit", "prompt is too long", "exceeds the maximum number of tokens"})) {
        return FaultKind::Overflow;
    }
    // Self-hosted servers answer 500 to what their model or its chat template cannot take.
    if (status == 500 && mentions(words, {"not support", "unsupported", "must alternate", "missing data required"})) {
        return FaultKind::Rejected;
    }
    if (status == 408 || status == 409 || status >= 500) return FaultKind::Passing;
    if (status == 404) return FaultKind::NotFound;
    return status >= 400 ? FaultKind::Rejected : FaultKind::Lasting;
}

std::optional<Duration> requested_wait(const HttpResponse& response, const Json& error) {
    if (const auto milliseconds = parse_number(response.header("retry-after-ms"))) {
        return parse_retry_after(fmt::format("{:f}", *milliseconds / 1000));
    }
    for (const Json& detail : member(error, "details")) {
        const auto delay = text_at(detail, "retryDelay");
        if (delay.ends_with('s')) return parse_retry_after(delay.substr(0, delay.size() - 1));
    }
    return parse_retry_after(response.header("retry-after"));
}

std::string message_of(const Json& error, const HttpResponse& response) {
    if (response.status / 100 == 3) return "a redirect, which is not followed with a key";
    if (error.is_string()) return error.get<std::string>();
    auto message = text_at(error, "message", response.body);
    if (const auto field = text_at(error, "param"); !contains(message, field)) message += " (" + field + ")";
    // OpenRouter passes on the maker's own error here.
    if (const auto raw = text_at(member(error, "metadata"), "raw"); !raw.empty()) message += ": " + raw;
    return message;
}

}  // namespace

std::optional<Fault> find_fault(const HttpResponse& response, const Json& body) {
    if (response.failure != HttpFailure::None) return transport_fault(response);
    const Json& named_error = member(body, "error");
    if (response.ok() && !body.is_object()) return Fault{FaultKind::Passing, "the answer is not a JSON object"};
    if (response.ok() && !named_error.is_object() && text_at(body, "error").empty()) return std::nullopt;

    const Json& error = named_error.is_null() ? body : named_error;
    const int status = response.ok() ? status_inside(error) : response.status;
    const auto message = message_of(error, response);
    Fault fault{fault_kind_of(status, ascii_lower(error.is_null() ? response.body : to_text(error))),
                fmt::format("HTTP {}{}{}", response.status, message.empty() ? "" : ": ", message),
                requested_wait(response, error)};
    const auto verdict = response.header("x-should-retry");
    const bool passes = fault.kind == FaultKind::Passing || fault.kind == FaultKind::RateLimited;
    if (verdict == "false" && passes) fault.kind = FaultKind::Lasting;
    if (verdict == "true" && !passes && fault.kind != FaultKind::RefusedKey && fault.kind != FaultKind::EmptyAccount) {
        fault.kind = FaultKind::Passing;
    }
    return fault;
}

}  // namespace browser_agent
