// Which of a folder's or a repository's GGUF files make up a model.
#pragma once

#include <string>
#include <vector>

namespace browser_agent {

// The weights with that quantisation: one file, or the parts of a split one in order. Empty if there are none.
[[nodiscard]] std::vector<std::string> weights_among(std::vector<std::string> files, std::string_view quantisation);

// The projector that lets those weights see pictures. Empty if there is none.
[[nodiscard]] std::string projector_among(std::vector<std::string> files, std::string_view weights);

}  // namespace browser_agent
