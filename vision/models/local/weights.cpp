#include "vision/models/local/weights.h"

#include "base/error.h"
#include "base/json.h"
#include "base/os/files.h"
#include "base/text.h"
#include "vision/models/local/hub.h"
#include "vision/models/local/model_files.h"

namespace browser_agent {
namespace {

constexpr std::string_view usual_quantisation = "Q4_K_M";

struct HubModel {
    std::string repository;
    std::string quantisation;  // Empty for the usual one, or whichever there is.
    fs::path folder;
};

HubModel parse_hub_model(const std::string& model, const Environment& environment) {
    const auto colon = model.find(':');
    HubModel parsed{model.substr(0, colon), colon == std::string::npos ? "" : model.substr(colon + 1)};
    const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.'; };
    const auto names = split(parsed.repository, "/");
    if (names.size() != 2 || join(names, "/") != parsed.repository || contains(model, "..") ||
        !std::ranges::all_of(names[0] + names[1] + parsed.quantisation, is_plain)) {
        throw Error(Code::BadInput,
                    "{} names no local model. Write local/USER/REPO[:QUANT] for one on Hugging Face, or "
                    "local//path/to/model.gguf for a file.",
                    in_quotes("local/" + model));
    }
    parsed.folder = environment.cache_directory() / "models" / parsed.repository;
    return parsed;
}

std::vector<std::string> files_in(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(folder, missing)) names.push_back(entry.path().filename());
    return names;
}

std::vector<std::string> choose_weights(const std::vector<std::string>& files, const HubModel& model) {
    if (!model.quantisation.empty()) return weights_among(files, model.quantisation);
    auto usual = weights_among(files, usual_quantisation);
    return usual.empty() ? weights_among(files, "") : usual;
}

Weights with_projector(const fs::path& file) {
    const auto projector = projector_among(files_in(file.parent_path()), file.filename().string());
    return {file, projector.empty() ? fs::path() : file.parent_path() / projector};
}

// The weights' first part comes last, so that finding it means that everything is there.
std::vector<HubFile> files_to_download(const std::vector<HubFile>& listed, const HubModel& model) {
    std::vector<std::string> paths;
    paths.reserve(listed.size());
    for (const HubFile& file : listed) paths.push_back(file.path);
    auto chosen = choose_weights(paths, model);
    if (chosen.empty()) {
        throw Error(Code::ModelUnavailable, "{} has no GGUF file{}. Name a repository and quantisation that exist.",
                    model.repository, model.quantisation.empty() ? "" : " for " + model.quantisation);
    }
    if (auto projector = projector_among(paths, chosen.front()); !projector.empty()) chosen.push_back(projector);
    std::vector<HubFile> files;
    for (const auto& path : chosen) files.push_back(*std::ranges::find(listed, path, &HubFile::path));
    std::ranges::reverse(files);
    return files;
}

void announce_download(const std::string& notice, const Log& log, const AskPerson& ask_person,
                       const Progress& progress) {
    if (!ask_person) return log.warn("{}", notice);
    const auto answer = ask_person(notice + " Download it now? [Y/n]", progress);
    if (answer && (trim(*answer).empty() || ascii_lower(trim(*answer)).starts_with('y'))) return;
    throw Error(Code::ModelUnavailable,
                "The download was declined. Set an API key such as OPENAI_API_KEY, or name another --model.");
}

}  // namespace

std::optional<Weights> find_weights(const std::string& model, const Environment& environment) {
    if (model.starts_with('/') || model.ends_with(".gguf")) {
        std::error_code unreadable;
        if (fs::is_regular_file(model, unreadable)) return with_projector(fs::absolute(model));
        throw Error(Code::BadInput, "There is no model file {}. Write local//path/to/model.gguf.", model);
    }
    const HubModel hub_model = parse_hub_model(model, environment);
    const auto parts = choose_weights(files_in(hub_model.folder), hub_model);
    const bool lacks_first_part = !parts.empty() && contains(parts[0], "-of-0") && !contains(parts[0], "-00001-of-");
    if (parts.empty() || lacks_first_part) return std::nullopt;
    return with_projector(hub_model.folder / parts.front());
}

Weights obtain_weights(const std::string& model, const Environment& environment, const Log& log,
                       const AskPerson& ask_person, const Progress& progress) {
    if (auto weights = find_weights(model, environment)) return *weights;
    const HubModel hub_model = parse_hub_model(model, environment);
    const auto target_of = [&](const HubFile& file) { return hub_model.folder / fs::path(file.path).filename(); };
    HubRepository repository(hub_model.repository, environment);
    auto files = files_to_download(repository.list(progress), hub_model);
    const fs::path first_part = target_of(files.back());
    std::erase_if(files, [&](const HubFile& file) { return fs::exists(target_of(file)); });

    std::int64_t bytes = 0;
    for (const HubFile& file : files) bytes += file.bytes;
    announce_download(fmt::format("The local model {} is a download of {}, kept in {}.", model, size_in_words(bytes),
                                  hub_model.folder.string()),
                      log, ask_person, progress);
    for (const HubFile& file : files) repository.download(file, target_of(file), log, progress);
    return with_projector(first_part);
}

}  // namespace browser_agent
