#include "cli/demo_shop.h"
#include "cli/task.h"

namespace browser_agent {
namespace {

ExitStatus demo(const Invocation& given) {
    const DemoShop shop;
    Invocation invocation = given;
    invocation.options.start_url = shop.url();
    if (invocation.options.name.empty()) invocation.options.name = "demo";
    invocation.log.info("The demo shop is at {}\nTask: {}", shop.url(), DemoShop::task());
    return do_task(DemoShop::task(), invocation);
}

}  // namespace

CommandSpec demo_command_spec() {
    return {.name = "demo",
            .summary = "Do a task in a small shop that is built in.",
            .examples = "  browser-agent demo\n  browser-agent demo --no-headless --model anthropic",
            .run = demo};
}

}  // namespace browser_agent
