// What the parts of one run share, whoever chooses its actions: the options, a flow or a model.
#pragma once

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
};

}  // namespace browser_agent
