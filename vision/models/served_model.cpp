#include "vision/models/served_model.h"

#include <algorithm>

#include "base/error.h"
#include "vision/models/billing.h"
#include "vision/models/fault_message.h"
#include "vision/models/local/server.h"

namespace browser_agent {
namespace {

constexpr int max_shrink_level = 3;
constexpr Duration longest_requested_wait = 5min;
// Both are far above what the 16,384 tokens of an answer come to.
constexpr std::size_t longest_answer = std::size_t{4} << 20;
constexpr std::ptrdiff_t most_fields = 20'000;

int retries_allowed(FaultKind kind, bool has_answered) {
    switch (kind) {
        case FaultKind::Passing: return 5;
        case FaultKind::TimedOut: return 3;
        // A server that never answered is more likely a wrong address than an outage.
        case FaultKind::Unreachable: return has_answered ? 5 : 1;
        default: return 0;
    }
}

}  // namespace

// The state of one `ask` across its attempts.
struct ServedModel::Question {
    Fit fit;
    Extras::Names dropped;
    std::map<std::string_view, std::string> complaints;  // By the extra that each made us drop.
    int retries = 0;
};

Completion ServedModel::ask(const PromptWriter& write, Usage& billed, const Progress& progress) {
    Question question;
    {
        const std::scoped_lock lock(mutex_);
        question.dropped = dropped_;
    }
    question.fit = {.takes_pictures = !question.dropped.contains(pictures_extra), .points = setup_.scale.points};
    Call call = prepare(write, question.fit);
    while (true) {
        setup_.budget->check();
        back_off_.wait(progress);
        Extras extras(question.dropped);
        auto outcome = attempt(call, extras, billed, progress);
        if (auto* answer = std::get_if<Answer>(&outcome)) {
            remember(question);
            if (answer->finish == Finish::Refused) answer->text = quote_server(answer->text, setup_.endpoint);
            return {std::move(answer->text), answer->finish, billed, name(), question.fit.points};
        }
        const Fault& fault = std::get<Fault>(outcome);
        const Fit before = question.fit;
        if (!adapt(question, fault, extras)) back_off_or_give_up(question, fault);
        if (question.fit.shrink_level != before.shrink_level || question.fit.takes_pictures != before.takes_pictures) {
            call = prepare(write, question.fit);
        }
    }
}

Call ServedModel::prepare(const PromptWriter& write, const Fit& fit) const {
    const Endpoint& endpoint = setup_.endpoint;
    Call call{endpoint.model, endpoint.api_key, setup_.reasoning_effort, endpoint.at_custom_address, write(fit)};
    auto& picture = call.prompt.picture;
    if (!fit.takes_pictures) picture.reset();
    if (picture && picture->size != setup_.scale.picture) {
        picture = Bitmap::decode(*picture).resized(setup_.scale.picture).encode(picture->format);
    }
    return call;
}

std::variant<Answer, Fault> ServedModel::attempt(const Call& call, Extras& extras, Usage& billed,
                                                 const Progress& progress) {
    const Endpoint& endpoint = setup_.endpoint;
    const Dialect& dialect = dialect_of(endpoint.provider->api);
    WrittenCall written = dialect.write(call, extras);
    if (call.prompt.picture) {
        std::ignore = extras.use(pictures_extra, {"image", "vision", "multimodal", "multi-modal", "must be a string"});
    }
    const HttpResponse response = http_.send({.url = endpoint.url_of(written.path),
                                              .headers = std::move(written.headers),
                                              .json_body = to_text(written.body),
                                              .route = endpoint.route,
                                              .timeout = setup_.timeout,
                                              .max_body_bytes = longest_answer},
                                             progress);
    if (response.status != 0) has_answered_ = true;
    if (response.failure != HttpFailure::None) return find_fault(response, nullptr).value();
    // Parsing an object takes the square of its fields. Colons count those of the JSON in the answer's text too.
    if (std::ranges::count(response.body, ':') > most_fields)
        return Fault{FaultKind::TooLarge, fmt::format("an answer with over {} fields", most_fields)};

    const Json body = parse_json(response.body).value_or(Json());
    Answer answer = dialect.read(body);
    auto fault = find_fault(response, body);
    if (!fault && !answer.defect.empty()) fault = Fault{FaultKind::Passing, answer.defect};
    if (!fault || answer.usage.input_tokens + answer.usage.output_tokens > 0) {
        const Usage usage = bill(call.prompt, answer, setup_.price);
        setup_.budget->spend(usage);
        billed += usage;
    }
    if (!fault) return answer;
    if (fault->kind == FaultKind::Filtered) return Answer{.text = fault->reason, .finish = Finish::Refused};
    return *fault;
}

// Changes the question so that the fault need not come again, if there is a way.
bool ServedModel::adapt(Question& question, const Fault& fault, const Extras& extras) const {
    if (fault.kind == FaultKind::Overflow && question.fit.shrink_level < max_shrink_level) {
        setup_.log.warn("The prompt is too long for {}; shortening it.", name());
        ++question.fit.shrink_level;
        return true;
    }
    if (fault.kind != FaultKind::Rejected && fault.kind != FaultKind::NotFound) return false;
    // A model's own name may hold a cue, as in "llama3.2-vision not found".
    std::string complaint = fault.reason;
    const std::string& model = setup_.endpoint.model;
    if (const auto at = complaint.find(model); at != std::string::npos && fault.kind == FaultKind::NotFound) {
        complaint.erase(at, model.size());
    }
    auto blamed = extras.blamed_by(complaint);
    // Some servers only say that an argument is invalid, and the schema is the likeliest.
    if (!blamed && fault.kind == FaultKind::Rejected && extras.used(schema_extra)) blamed = schema_extra;
    if (!blamed) return false;
    question.dropped.insert(*blamed);
    question.complaints[*blamed] = quote_server(fault.reason, setup_.endpoint);
    if (blamed == pictures_extra) question.fit.takes_pictures = false;
    return true;
}

void ServedModel::back_off_or_give_up(Question& question, const Fault& fault) {
    if (setup_.local_server) setup_.local_server->check_running();
    if (question.retries >= retries_allowed(fault.kind, has_answered_) || fault.retry_after > longest_requested_wait) {
        throw Error(Code::ModelUnavailable, "{}", explain(fault, setup_.endpoint));
    }
    const std::chrono::duration<double> delay = back_off_.hold(question.retries++, fault.retry_after);
    if (fault.kind == FaultKind::Unreachable && !has_answered_) return;  // One clear message follows.
    setup_.log.warn("{}: {}. Trying again in {:.1f} s.", name(), quote_server(fault.reason, setup_.endpoint),
                    delay.count());
}

// Only an answer shows that the right extras were blamed.
void ServedModel::remember(const Question& question) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [extra, complaint] : question.complaints) {
        if (!dropped_.insert(extra).second) continue;
        setup_.log.warn("{} does not take {} ({}). Going on without.", name(), extra, complaint);
    }
}

}  // namespace browser_agent
