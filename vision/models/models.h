// From the options to models that are ready to be asked.
#pragma once

#include <memory>

#include "base/environment.h"
#include "base/log.h"
#include "base/person.h"
#include "config/options.h"
#include "vision/models/model.h"

namespace browser_agent {

// Both draw on one budget, as do all runs that share them.
struct Models {
    std::shared_ptr<Model> main;
    std::shared_ptr<Model> extraction;
};

// Chooses a model if the options name none, and starts the local server if one is needed.
// Throws BadInput or ModelUnavailable, with the remedy.
[[nodiscard]] Models open_models(const Options& options, const Environment& environment, const Log& log,
                                 const AskPerson& ask_person, const Progress& progress);

}  // namespace browser_agent
