// What the parts of one run share, whoever chooses its actions: the options, a flow or a model.
#pragma once

#include <functional>

#include "agent/dispatch/dispatcher.h"
#include "agent/record/conversation.h"

namespace browser_agent {

struct RunScope {
    const Resources& resources;
    Driver& driver;
    const Dispatcher& dispatcher;
    Journal& journal;
    Conversation& conversation;
    const Progress& progress;
    // Lets a person who wants the browser have it, until they hand it back. Returns whether one did.
    std::function<bool()> offer_takeover;
};

}  // namespace browser_agent
