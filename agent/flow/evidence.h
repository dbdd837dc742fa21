// What came of a step, as facts that read the same in any language. A recording keeps them, and a replay must agree.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "agent/actions/outcome.h"
#include "agent/flow/flow.h"
#include "agent/flow/templater.h"

namespace browser_agent {

// A sign that a step went wrong, or is not over. A replay goes on only past those that the recorded run met too.
struct Trouble {
    enum class Kind : std::uint8_t {
        Alert,
        Failed,   // A request, by its method and address.
        Pending,  // Likewise.
        Busy,
        Invalid,  // A field, by its name.
        Offered,  // The name of a variable whose value the page has made a control of, as a search does.
    };

    Kind kind = Kind::Alert;
    std::string text;

    // "alert: Sold out", to hold against Branch::despite.
    [[nodiscard]] std::string fact() const;
    [[nodiscard]] std::string pattern(const Templater& templater) const;
    // Goes on from "It was done, but".
    [[nodiscard]] std::string clause() const;
    [[nodiscard]] bool may_pass() const { return kind == Kind::Pending || kind == Kind::Busy; }
};

// From a step's beginning until the next one that acts.
struct Evidence {
    Clock::time_point began;
    Clock::time_point ended;  // When its action returned.
    std::vector<PageRequest> requests;
    std::vector<PageMessage> messages;
    // By the newest observation.
    std::vector<PageRequest> open;
    std::vector<Trouble> in_view;
    std::vector<std::string> lines;  // Of text.
    std::string first_new_line;

    // Takes in the requests as they stand now.
    void update(const std::vector<PageRequest>& newer);

    // "POST /orders 3xx". `home` is the origin that is left out.
    [[nodiscard]] std::vector<std::string> writes(const std::string& home) const;
    [[nodiscard]] std::vector<std::string> write_patterns(const std::string& home, const Templater& templater) const;
    // Whether no write was taken, or the last request that fits one of the patterns, but for its status, was not.
    [[nodiscard]] bool has_lost_any(const std::vector<std::string>& patterns, const std::string& home) const;
    [[nodiscard]] std::vector<Trouble> troubles(const std::string& home) const;
    // What the page said to a write: its last message, or else its first new line.
    [[nodiscard]] std::string answer() const;
    [[nodiscard]] bool has_answer(const std::string& pattern) const;
};

// Whether the step writes, or is the last that acts.
[[nodiscard]] bool may_send_form(const std::vector<FlowStep>& steps, std::size_t at);

// Whether the trouble says anything at that step. A field may be invalid until its form is sent, and what has been
// stored is offered as a matter of course.
[[nodiscard]] bool counts_at(const Trouble& trouble, const std::vector<FlowStep>& steps, std::size_t at);

}  // namespace browser_agent
