#include "cdp/settle/timer_scripts.h"

#include <fmt/format.h>

#include "base/text.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view quiet_js;
extern const std::string_view hooks_js;
}  // namespace embedded

PageScript quiet_script() {
    return {"quiet", embedded::quiet_js};
}

void install_settle_scripts(Connection& connection, std::string_view session, TimerWatch watch,
                            const PromptWatch& prompts) {
    // The page cannot listen for an event whose name it does not know.
    const std::string channel = watch == TimerWatch::Hooks ? in_quotes(random_hex(16)) : "null";
    const Json settings{{"token", prompts.token}, {"isPersons", prompts.is_persons}, {"hasWindow", prompts.has_window}};
    // Unlike the Runtime domain, this one sends only a message's text, and so runs none of the page's getters.
    connection.send(session, "Console.enable");
    connection.send(
        session, "Page.addScriptToEvaluateOnNewDocument",
        {{"source", fmt::format("{}.listen({}, {})", quiet_script().expression(), channel, to_text(settings))},
         {"worldName", isolated_world_name},
         {"runImmediately", true}});
    if (watch != TimerWatch::Hooks) return;
    connection.send(session, "Page.addScriptToEvaluateOnNewDocument",
                    {{"source", fmt::format("{}({}, {})", embedded::hooks_js, channel, prompts.is_persons)},
                     {"runImmediately", true}});
}

}  // namespace browser_agent
