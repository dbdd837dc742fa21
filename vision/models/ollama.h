// Asking a running Ollama what it has.
#pragma once

#include "vision/models/endpoint.h"

namespace browser_agent {

// The most recently installed model that takes pictures. Empty if there is none, or no Ollama.
[[nodiscard]] std::string find_ollama_vision_model(const Endpoint& ollama, const Environment& environment,
                                                   const Progress& progress);

}  // namespace browser_agent
