#include "cdp/page.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/net/url.h"
#include "base/text.h"
#include "cdp/identity/emulation.h"
#include "cdp/targets/evaluate.h"
#include "cdp/targets/page_target.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view pickers_js;
}  // namespace embedded

namespace {

constexpr int most_dismissals = 3;
constexpr std::size_t longest_address = 500;
constexpr std::size_t longest_method = 20;

Error load_failure(const std::string& reason) {
    return {Code::NavigationFailed, "The page could not be loaded: {}", reason};
}

Json history_of(PageTarget& target, const Progress& progress) {
    return target.connection().call(target.ids().session, "Page.getNavigationHistory", Json::object(), progress);
}

bool would_post_again(PageTarget& target, const Progress& progress) {
    if (const auto known = target.with_state([](const TargetState& state) { return state.posted.would_post_again(); }))
        return *known;
    // The history does not tell the method, so any page that a form may have led to counts.
    const Json history = history_of(target, progress);
    const std::string how = text_at(member(history, "entries")[integer_at(history, "currentIndex")], "transitionType");
    return how == "form_submit" || how == "reload";
}

Json layout_metrics(PageTarget& target, const Progress& progress) {
    return target.call("Page.getLayoutMetrics", Json::object(), progress);
}

// The filter sees each address whole, since a secret can hold a question mark.
std::vector<PageRequest> presentable(std::vector<PageRequest> requests, const TextFilter& filter) {
    for (PageRequest& request : requests) {
        const std::string url = filtered(filter, without_password(request.url));
        request.url = shorten(url.substr(0, url.find_first_of("?#;")), longest_address);
        request.method = shorten(filtered(filter, request.method), longest_method);
    }
    return requests;
}

}  // namespace

Page::Page(std::unique_ptr<PageTarget> target, int number, Size viewport, double scale)
    : target_(std::move(target)), number_(number), viewport_(viewport), scale_(scale) {}

Page::~Page() = default;

const TextFilter& Page::filter() const {
    return target_->filter();
}

bool Page::was_opened_by(const Page& opener) const {
    return target_->ids().opener == opener.target_->ids().target;
}

std::string Page::url() const {
    return filtered(filter(), without_password(main_frame().url));
}

Frame Page::main_frame() const {
    return target_->with_state([](const TargetState& state) { return state.frames.main(); });
}

std::vector<Frame> Page::frames() const {
    return target_->with_state([](const TargetState& state) { return state.frames.all(); });
}

std::optional<Frame> Page::find_frame(const std::string& id) const {
    return target_->with_state([&](const TargetState& state) { return state.frames.find(id); });
}

std::optional<Dialog> Page::dialog() const {
    return target_->with_state([](const TargetState& state) { return state.dialog; });
}

Loading Page::loading() const {
    return target_->with_state([](const TargetState& state) { return state.activity.loading(); });
}

bool Page::can_answer() const {
    return target_->with_state([](const TargetState& state) { return state.can_answer(); });
}

void Page::require_answering() const {
    target_->with_state([](const TargetState& state) { state.require_answering(); });
}

Traffic Page::traffic() const {
    Traffic traffic = target_->with_state([](TargetState& state) { return state.activity.traffic(); });
    traffic.open = presentable(std::move(traffic.open), filter());
    return traffic;
}

std::vector<PageRequest> Page::requests_since(Clock::time_point time) const {
    return presentable(
        target_->with_state([&](TargetState& state) { return state.activity.requests().log().since(time); }), filter());
}

std::vector<PageRequest> Page::take_failed_requests() {
    return presentable(
        target_->with_state([](TargetState& state) { return state.activity.requests().log().take_failures(); }),
        filter());
}

void Page::dismiss_requests_before(Clock::time_point time) {
    target_->with_state([&](TargetState& state) { state.activity.dismiss_before(time); });
}

std::vector<Json> Page::take_reports() {
    std::vector<Json> reports;
    for (const std::string& text :
         target_->with_state([](TargetState& state) { return std::exchange(state.reports, {}); }))
        reports.push_back(filtered_json(filter(), parse_json(text).value_or(nullptr)));
    return reports;
}

void Page::mark_shown() {
    target_->with_state([](TargetState& state) { state.was_shown = true; });
}

void Page::prepare_to_leave(const Progress& progress) {
    target_->with_state([](TargetState& state) { state.race = {}; });
    for (int dismissals = 0; dialog(); ++dismissals) {
        if (dismissals == most_dismissals) {
            target_->count_as_frozen();
            break;
        }
        answer_dialog(false, "", progress);
        target_->let_script_end(progress);  // It may go straight on to its next dialog.
    }
    target_->abandon_if_frozen(progress);
}

void Page::load(const std::string& url, const Progress& progress) {
    const auto refusals = [&] { return target_->with_state([](const TargetState& state) { return state.refusals; }); };
    const int earlier_refusals = refusals();
    prepare_to_leave(progress);
    const Json answer = target_->navigate("Page.navigate", {{"url", url}}, progress);
    target_->with_state([&](TargetState& state) { state.race.set_our_loader(text_at(answer, "loaderId")); });
    const std::string failure = text_at(answer, "errorText");
    if (failure.empty() || flag_at(answer, "isDownload")) return;
    if (refusals() == earlier_refusals) throw load_failure(failure);
    throw Error(Code::DomainBlocked, "That address redirects outside the allowed sites.");
}

void Page::reload(const Progress& progress) {
    prepare_to_leave(progress);
    target_->navigate("Page.reload", Json::object(), progress);
}

void Page::go_through_history(int step, const Progress& progress) {
    const Json history = history_of(*target_, progress);
    const Json& entries = member(history, "entries");
    const int position = integer_at(history, "currentIndex") + step;
    // Each tab begins on a blank page, which is of no use to go back to.
    if (position < 0 || position >= std::ssize(entries) ||
        (position == 0 && text_at(entries[0], "url") == "about:blank")) {
        throw Error(Code::NavigationFailed, "This tab has no {} page.", step < 0 ? "earlier" : "later");
    }
    prepare_to_leave(progress);
    target_->navigate("Page.navigateToHistoryEntry", {{"entryId", member(entries[position], "id")}}, progress);
}

bool Page::was_load_undone() const {
    return target_->with_state([](const TargetState& state) { return state.race.is_lost(); });
}

void Page::require_loaded() const {
    if (main_frame().failed) throw load_failure(loading().failure);
}

bool Page::is_posted() const {
    return target_->with_state([](const TargetState& state) { return state.posted.would_post_again() == true; });
}

bool Page::lacks_posted_page() const {
    return main_frame().failed && loading().failure == "net::ERR_CACHE_MISS";
}

bool Page::ask_before_posting_again(const Progress& progress) {
    if (!would_post_again(*target_, progress)) return false;
    prepare_to_leave(progress);
    target_->with_state([](TargetState& state) {
        state.dialog = {.kind = "confirm",
                        .message =
                            "Loading this page again sends its form again, which can repeat an order or a "
                            "payment. Send it again?",
                        .purpose = Dialog::Purpose::Resubmission};
    });
    return true;
}

void Page::stop_loading() {
    target_->send("Page.stopLoading");
}

void Page::answer_dialog(bool accept, const std::string& text, const Progress& progress) {
    // Forgotten before the answer, since the page may open the next dialog at once.
    const auto open = target_->with_state([](TargetState& state) { return std::exchange(state.dialog, std::nullopt); });
    if (!open) return;
    if (open->purpose != Dialog::Purpose::Resubmission) {
        target_->connection().call(target_->ids().session, "Page.handleJavaScriptDialog",
                                   {{"accept", accept}, {"promptText", text}}, progress);
    } else if (accept) {
        target_->navigate("Page.reload", Json::object(), progress);
    }
}

std::optional<FileChooser> Page::last_file_chooser() const {
    return target_->with_state([](const TargetState& state) { return state.file_chooser; });
}

std::optional<FileInput> Page::opened_file_chooser(const Progress& progress) const {
    if (!target_->connection().wait(progress, [&] { return target_->locked_state().is_chooser_of_action; }))
        return std::nullopt;
    const FileChooser chooser = last_file_chooser().value();
    return chooser.input ? std::optional(FileInput{chooser.frame, *chooser.input}) : std::nullopt;
}

bool Page::replace_cancelled_picker(const Progress& progress) {
    const auto cancelled = target_->with_state([](TargetState& state) {
        if (!std::exchange(state.has_cancelled_picker, false)) return std::optional<FileChooser>();
        state.is_chooser_of_action = false;
        return state.file_chooser;
    });
    const auto frame = cancelled ? find_frame(cancelled->frame.id) : std::nullopt;
    if (!frame || frame->document != cancelled->frame.document) return false;
    // Without the Runtime domain, this is the way into a frame's own world.
    const std::string& session = frame->remote->session;
    const Json script{{"source", fmt::format("{}()", embedded::pickers_js)}, {"runImmediately", true}};
    Connection& connection = target_->connection();
    const Json added =
        target_->await(connection.send(session, "Page.addScriptToEvaluateOnNewDocument", script), progress);
    connection.send(session, "Page.removeScriptToEvaluateOnNewDocument", {{"identifier", member(added, "identifier")}});
    return true;
}

void Page::give_files(const FileInput& input, const std::vector<std::string>& paths, const Progress& progress) {
    const Json request{{"backendNodeId", input.node}, {"files", paths}};
    target_->await(target_->connection().send(input.frame.remote->session, "DOM.setFileInputFiles", request), progress);
}

std::string Page::evaluate(const std::string& code, const Progress& progress) {
    return evaluate_as_text(*target_, code, progress);
}

void Page::resize(Size viewport, const Progress& progress) {
    // PageZoom steps in only when the zoom changes.
    const double zoom = zoom_in(layout_metrics(*target_, progress));
    viewport_ = viewport;
    target_->call("Emulation.setDeviceMetricsOverride", device_metrics(viewport, scale_, zoom), progress);
}

PageLayout Page::layout(const Progress& progress) {
    const Json metrics = layout_metrics(*target_, progress);
    const auto pixels = [&](std::string_view part, std::string_view key) {
        return static_cast<int>(std::lround(std::clamp(number_at(member(metrics, part), key), -1e8, 1e8)));
    };
    const Size view = viewport();
    return {.view = {pixels("cssVisualViewport", "pageX"), pixels("cssVisualViewport", "pageY"), view},
            .whole = {.size = {std::max(pixels("cssContentSize", "width"), view.width),
                               std::max(pixels("cssContentSize", "height"), view.height)}}};
}

std::string Page::capture_unmasked(const CaptureRequest& request, const Progress& progress) {
    Json params{{"format", "png"}, {"optimizeForSpeed", true}};
    if (request.jpeg_quality) params.update({{"format", "jpeg"}, {"quality", *request.jpeg_quality}});
    if (const auto& region = request.region) {
        const double zoom = zoom_in(layout_metrics(*target_, progress));
        params["captureBeyondViewport"] = true;
        params["clip"] = {{"x", region->left * zoom},
                          {"y", region->top * zoom},
                          {"width", region->size.width * zoom},
                          {"height", region->size.height * zoom},
                          {"scale", request.region_scale}};
    }
    const Json answer = target_->call("Page.captureScreenshot", std::move(params), progress);
    auto bytes = from_base64(answer.at("data").get_ref<const std::string&>());
    if (!bytes) throw Error(Code::PageChanged, "The page cannot be drawn now.");
    return std::move(*bytes);
}

}  // namespace browser_agent
