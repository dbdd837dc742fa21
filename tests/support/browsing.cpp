#include "tests/support/browsing.h"

#include "base/text.h"
#include "tests/support/everyday_browser.h"
#include "vision/observation/observation_text.h"

namespace browser_agent::testing {

void Browsing::open(const std::string& html) {
    site.page("/", html);
    go_to(site.url());
}

void Browsing::go_to(const std::string& url) {
    const Outcome outcome = act({{"action", "navigate"}, {"url", url}});
    if (outcome.error) throw Error(*outcome.error);
}

Outcome Browsing::act(const Json& action) {
    Outcome outcome = dispatch(action, progress);
    observe();
    return outcome;
}

Outcome Browsing::dispatch(const Json& action, const Progress& limit) {
    return Dispatcher{resources, driver()}.perform({Action::read(action, resources)}, limit);
}

Outcome Browsing::act(const std::string& action, const std::string& name, Json fields) {
    fields.update({{"action", action}, {"index", control(name).index}});
    return act(fields);
}

void Browsing::observe() {
    seen_ = driver().observe(progress);
}

std::string Browsing::text() const {
    return observation_text(seen_, {options.viewport});
}

bool Browsing::shows(std::string_view part) const {
    return contains(text(), part);
}

std::vector<Line> Browsing::controls(const std::string& name) const {
    std::vector<Line> found;
    for (const Line* line : seen_.controls()) {
        if (line->text == name) found.push_back(*line);
    }
    return found;
}

Line Browsing::control(const std::string& name, std::size_t nth) const {
    const auto found = controls(name);
    if (nth >= found.size()) throw Error(Code::NotFound, "No control is named \"{}\" in:\n{}", name, text());
    return found[nth];
}

Driver& Browsing::driver() {
    if (driver_) return *driver_;
    driver_.emplace(browser(), resources, RunFiles::Folders::in(folder.path()), progress);
    // In the person's place.
    if (browser().capabilities().asks_person)
        driver_->context().set_load_approver([](const std::string& /*url*/) { return Admission::Granted; });
    return *driver_;
}

Browser& Browsing::browser() {
    if (tests_extension() && options.cdp_url.empty()) {
        options.backend = BackendKind::Extension;
        if (!own_browser_) own_browser_.emplace(options, shared_everyday_browser().environment(), progress);
        return *own_browser_;
    }
    const bool is_plain = !options.domain_rules.has_lists() && options.browser_args.empty() &&
                          options.browser_path.empty() && options.cdp_url.empty();
    if (is_plain) {
        // Starting one for each test would take most of the suite's time.
        static Browser shared(Options(), resources.environment, progress);
        return shared;
    }
    if (!own_browser_) own_browser_.emplace(options, resources.environment, progress);
    return *own_browser_;
}

std::string code_of(const Outcome& outcome) {
    return outcome.error ? std::string(code_name(outcome.error->code())) : "ok";
}

}  // namespace browser_agent::testing
