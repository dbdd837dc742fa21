#include "agent/dispatch/run_gate.h"

namespace browser_agent {
namespace {

// The asking ends with the gate. A run's own deadline moves while the person has taken over.
constexpr Duration longest_run = 24h * 365;

}  // namespace

RunGate::RunGate(Driver& driver, const Resources& resources, const Asker& asker)
    : context_(driver.context()),
      approvals_(resources.options.domain_rules),
      caller_{.report = [&log = resources.log](std::string_view note) { log.info("{}", note); },
              .who = asker.who,
              .purpose = asker.purpose} {
    ApprovalPage* const page = approval_page_of(context_.browser());
    if (page == nullptr) return;
    OriginGate& gate = gate_.emplace(approvals_, resources.secrets.redactor(), page);
    context_.set_load_approver([&gate](const std::string& url) { return gate.judge(url); });
    attachment_ = gate.attach_caller(caller_, [this] { context_.review_held_loads(); }, Progress(longest_run));
}

RunGate::~RunGate() {
    attachment_.reset();
    if (gate_) context_.set_load_approver([](const std::string& /*url*/) { return Admission::Refused; });
}

void RunGate::take_shared_tab(const Progress& progress) {
    ApprovalPage* const page = approval_page_of(context_.browser());
    const auto shared = page != nullptr ? page->shared_tabs() : std::vector<std::string>();
    if (shared.empty()) return;
    const auto blank = context_.current(progress);
    context_.claim(shared.back(), progress);
    context_.close(blank, progress);
}

}  // namespace browser_agent
