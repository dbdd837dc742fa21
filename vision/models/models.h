// From the options to models that are ready to be asked.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/log.h"
#include "base/os/environment.h"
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
// `spent` counts against the budget. Throws BadInput or ModelUnavailable, with the remedy.
[[nodiscard]] Models open_models(const Options& options, const Environment& environment, const Log& log,
                                 const AskPerson& ask_person, const Progress& progress, const Usage& spent = {});

struct ModelChoice {
    std::string name;  // "provider/model"; empty if the options name none that could work.
    bool ready =
        false;  // Nothing is missing that the user must supply. No call is made, so a key may still be refused.
    std::string detail;  // If ready, where it is served or what is yet to be downloaded; else the problem and remedy.
    bool needs_llama_server = false;  // The main, fallback or extraction model is local.
};

// What open_models would choose. Downloads nothing, starts nothing, and asks no server but Ollama.
[[nodiscard]] ModelChoice describe_model_choice(const Options& options, const Environment& environment,
                                                const Progress& progress);

}  // namespace browser_agent
