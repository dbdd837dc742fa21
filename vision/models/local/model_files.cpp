#include "vision/models/local/model_files.h"

#include <filesystem>

#include "vision/models/mentions.h"

namespace browser_agent {
namespace {

// "sub/Qwen3.5-4B-Q4_K_M.gguf" has the words qwen3, 5, 4b and q4_k_m.
std::vector<std::string> words_of(std::string_view file) {
    return split(ascii_lower(std::filesystem::path(file).stem().string()), "-.");
}

bool is_projector(std::string_view file) {
    return file.ends_with(".gguf") && contains(ascii_lower(std::filesystem::path(file).filename().string()), "mmproj");
}

// What the parts of "model-00001-of-00003.gguf" have in common; the whole name for a file that is not split.
std::string_view without_part_number(std::string_view file) {
    constexpr std::string_view pattern = "00001-of-00003.gguf";
    const bool is_part = file.size() > pattern.size() && file.substr(file.size() - pattern.size() + 5, 4) == "-of-";
    return is_part ? file.substr(0, file.size() - pattern.size()) : file;
}

// A folder may hold several models. A projector's name has its model's name or none, beside its own precision.
bool belongs_to(std::string_view projector, std::string_view weights) {
    const auto known = words_of(weights);
    return std::ranges::all_of(words_of(projector), [&](const std::string& word) {
        return mentions(word, {"mmproj", "model", "f16", "f32", "q8_0"}) || std::ranges::count(known, word) > 0;
    });
}

}  // namespace

std::vector<std::string> weights_among(std::vector<std::string> files, std::string_view quantisation) {
    std::erase_if(files, [wanted = split(ascii_lower(quantisation), "-.")](const std::string& file) {
        const auto words = words_of(file);
        // A quantisation's name can have several words, as UD-Q4_K_XL has.
        return !file.ends_with(".gguf") || is_projector(file) ||
               (!wanted.empty() && std::ranges::search(words, wanted).empty());
    });
    if (files.empty()) return files;
    std::ranges::sort(files);
    const std::string first(without_part_number(files.front()));
    std::erase_if(files, [&](const std::string& file) { return without_part_number(file) != first; });
    return files;
}

std::string projector_among(std::vector<std::string> files, std::string_view weights) {
    std::erase_if(files, [&](const std::string& file) { return !is_projector(file) || !belongs_to(file, weights); });
    std::ranges::sort(files);
    // Half precision runs on every backend, at half the size of full precision.
    const auto half = std::ranges::find_if(
        files, [](const std::string& file) { return std::ranges::count(words_of(file), "f16") > 0; });
    if (half != files.end()) return *half;
    return files.empty() ? "" : files.front();
}

}  // namespace browser_agent
