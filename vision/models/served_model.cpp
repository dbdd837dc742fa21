#include "vision/models/served_model.h"

#include <algorithm>

#include "base/error.h"
#include "vision/models/billing.h"
#include "vision/models/failed_call.h"
#include "vision/models/fault_message.h"
#include "vision/models/local/server.h"

namespace browser_agent {
namespace {

constexpr int max_shrink_level = 3;
// Both are far above what the 16,384 tokens of an answer come to.
constexpr std::size_t longest_answer = std::size_t{4} << 20;
constexpr std::ptrdiff_t most_fields = 20'000;
constexpr std::string_view reasoning_remedy =
    ". Take out of the task and the instructions whatever asks the model to write down its reasoning";

bool may_pass(FaultKind kind) {
    return kind == FaultKind::Passing || kind == FaultKind::RateLimited || kind == FaultKind::Unreachable ||
           kind == FaultKind::TimedOut;
}

}  // namespace

// The state of one `ask` across its attempts.
struct ServedModel::Question {
    struct Complaint {
        std::string words;
        bool was_expected = false;
    };

    Retries retries;
    PromptLimits fit;
    OptionalParameters::Names dropped;
    std::map<std::string_view, Complaint> complaints;  // By the extra that each made us drop.
    std::int64_t usual_context = 0;
    std::int64_t context = 0;
    int bad_pictures = 0;
};

Completion ServedModel::ask(const PromptWriter& write, Fallback fallback, Usage& billed, const Progress& progress) {
    Question question{.retries = Retries(fallback)};
    {
        const std::scoped_lock lock(mutex_);
        question.dropped = dropped_;
        question.usual_context = context_tokens_;
    }
    question.fit = {.takes_pictures = !question.dropped.contains(pictures_extra), .points = setup_.scale.points};
    Call call = prepare(write, question.fit);
    while (true) {
        setup_.budget->check();
        back_off_.wait(progress);
        call.context_tokens = question.context = context_for(call.prompt, question.usual_context);
        OptionalParameters extras(question.dropped);
        auto outcome = attempt(call, extras, billed, progress);
        if (auto* answer = std::get_if<Answer>(&outcome)) {
            remember(question);
            if (answer->finish == Finish::Refused) answer->text = quote_server(answer->text, setup_.endpoint);
            if (answer->asked_for_reasoning) answer->text = shorten(answer->text, 160) + std::string(reasoning_remedy);
            return {.text = std::move(answer->text),
                    .finish = answer->finish,
                    .usage = billed,
                    .model = name(),
                    .points = question.fit.points,
                    .asked_for_reasoning = answer->asked_for_reasoning};
        }
        const Fault& fault = std::get<Fault>(outcome);
        const PromptLimits before = question.fit;
        if (!adapt(question, fault, extras)) back_off_or_give_up(question, fault);
        if (question.fit.shrink_level != before.shrink_level || question.fit.takes_pictures != before.takes_pictures) {
            call = prepare(write, question.fit);
        }
    }
}

Call ServedModel::prepare(const PromptWriter& write, const PromptLimits& fit) const {
    const Endpoint& endpoint = setup_.endpoint;
    Call call{endpoint.model, endpoint.api_key,      setup_.reasoning_effort, endpoint.at_custom_address,
              write(fit),     setup_.least_reasoning};
    auto& picture = call.prompt.picture;
    if (!fit.takes_pictures) picture.reset();
    if (picture && !call.prompt.picture_is_of_file && picture->size != setup_.scale.picture) {
        picture = Bitmap::decode(*picture).resized(setup_.scale.picture).encode(picture->format);
    }
    return call;
}

std::variant<Answer, Fault> ServedModel::attempt(const Call& call, OptionalParameters& extras, Usage& billed,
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
bool ServedModel::adapt(Question& question, const Fault& fault, const OptionalParameters& extras) const {
    const bool is_too_long = fault.kind == FaultKind::Overflow ||
                             (fault.kind == FaultKind::OutOfMemory && question.context > question.usual_context);
    if (is_too_long && question.fit.shrink_level < max_shrink_level) {
        setup_.log.warn("The prompt is too long for {}; shortening it.", name());
        ++question.fit.shrink_level;
        return true;
    }
    if (fault.kind == FaultKind::BadPicture && extras.used(pictures_extra)) {
        // Often the same picture is taken a moment later. If not, only this question does without.
        if (++question.bad_pictures == 1) return true;
        setup_.log.warn("{} cannot read this picture ({}). Asking without it.", name(),
                        quote_server(fault.reason, setup_.endpoint));
        question.fit.takes_pictures = false;
        return true;
    }
    return (fault.kind == FaultKind::Rejected || fault.kind == FaultKind::NotFound) &&
           drop_blamed_extra(question, fault, extras);
}

bool ServedModel::drop_blamed_extra(Question& question, const Fault& fault, const OptionalParameters& extras) const {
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
    question.complaints[*blamed] = {quote_server(fault.reason, setup_.endpoint), extras.tried_out(*blamed)};
    if (blamed == pictures_extra) question.fit.takes_pictures = false;
    return true;
}

void ServedModel::back_off_or_give_up(Question& question, const Fault& fault) {
    if (setup_.local_server) setup_.local_server->check_running();
    const auto delay = question.retries.after(fault, has_answered_);
    if (!delay) {
        const Error failure(Code::ModelUnavailable, "{}", explain(fault, setup_.endpoint));
        if (may_pass(fault.kind)) throw Outage(failure);
        throw Error(failure);
    }
    back_off_.hold(*delay);
    if (fault.kind == FaultKind::Unreachable && !has_answered_) return;  // One clear message follows.
    setup_.log.warn("{}: {}. Trying again in {:.1f} s.", name(), quote_server(fault.reason, setup_.endpoint),
                    std::chrono::duration<double>(*delay).count());
}

// Only an answer shows that the right extras were blamed, and that the server has room for the context.
void ServedModel::remember(const Question& question) {
    const std::scoped_lock lock(mutex_);
    context_tokens_ = std::max(context_tokens_, question.context);
    for (const auto& [extra, complaint] : question.complaints) {
        if (!dropped_.insert(extra).second || complaint.was_expected) continue;
        setup_.log.warn("{} does not take {} ({}). Going on without.", name(), extra, complaint.words);
    }
}

}  // namespace browser_agent
