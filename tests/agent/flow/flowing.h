// The program, recording a flow and replaying it.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "tests/support/program.h"

namespace browser_agent::testing {

// Each of `values` is NAME=VALUE.
struct Flowing : Program {
    Run record(const std::string& task, const Words& values, const Script& script) {
        model.play(script);
        Run ran = call(with({"run", task, "--save-flow", "flow.json"}, values));
        REQUIRE_MESSAGE(ran.status == 0, ran.messages);
        return ran;
    }

    // Without a model, for pages that fit.
    Run replay(const Words& values = {}) {
        return call(with({"replay", "flow.json", "--offline", "--wait", "30"}, values));
    }

    // The same for pages that will never fit, however long it waits.
    std::string mismatch(const Words& values = {}) {
        const Run ran = call(with({"replay", "flow.json", "--offline", "--wait", "0"}, values));
        CHECK_MESSAGE(ran.status == 1, ran.messages);
        return text_at(ran.result, "result");
    }

    Run replay_with_model(const Words& values, const Script& script) {
        model.play(script);
        return call(with({"replay", "flow.json", "--wait", "0"}, values));
    }

    [[nodiscard]] Words with(Words words, const Words& values) const {
        for (const std::string& value : values) words.insert(words.end(), {"--var", value});
        words.insert(words.end(), {"--json", "--config", write("options.json", to_text(options))});
        return words;
    }

    [[nodiscard]] std::string flow() const { return read_file(home() / "flow.json"); }

    // The queries that the path was asked for with.
    [[nodiscard]] std::string queries(const std::string& path) const {
        Words all;
        for (const Request& request : site.visits(path)) all.push_back(request.query);
        return join(all, " ");
    }
};

inline constexpr std::string_view order_form =
    "<form action=/order><label>Item <input name=item></label><button>Order</button></form>";

}  // namespace browser_agent::testing
