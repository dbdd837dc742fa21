// A local model's files on this machine. `model` is USER/REPO[:QUANT] on Hugging Face, or the path of a GGUF file.
#pragma once

#include <filesystem>

#include "base/log.h"
#include "base/os/environment.h"
#include "base/person.h"

namespace browser_agent {

struct Weights {
    std::filesystem::path model;
    std::filesystem::path projector;  // Empty for a model that cannot see.
};

// Nothing if they are yet to be downloaded. Throws BadInput for a malformed name or a missing file.
[[nodiscard]] std::optional<Weights> find_weights(const std::string& model, const Environment& environment);

// Downloads what is missing, after stating its size and asking whoever is there.
[[nodiscard]] Weights obtain_weights(const std::string& model, const Environment& environment, const Log& log,
                                     const AskPerson& ask_person, const Progress& progress);

}  // namespace browser_agent
