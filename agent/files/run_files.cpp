#include "agent/files/run_files.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "agent/files/csv.h"
#include "agent/files/secret_search.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_written = 1000;
constexpr std::size_t most_offered = 10'000;
constexpr std::size_t most_open = 4;
constexpr std::size_t longest_name = 200;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// Without those that a link leads out to.
std::vector<fs::path> files_under(const fs::path& folder, std::size_t most) {
    std::vector<fs::path> files;
    std::error_code error;
    const fs::path root = real_path(folder);
    for (fs::recursive_directory_iterator inner(folder, fs::directory_options::skip_permission_denied, error), end;
         inner != end && files.size() < most; inner.increment(error)) {
        if (inner->is_regular_file(error) && (!inner->is_symlink(error) || lies_in(real_path(*inner), root)))
            files.push_back(*inner);
    }
    std::ranges::sort(files);
    return files;
}

// A download has the browser's id for a name until it is whole, and a file that is being written is hidden.
bool is_unfinished(const fs::path& path) {
    const std::string name = path.filename();
    const bool is_id = name.size() == 36 && name.find_first_not_of("0123456789abcdef-") == std::string::npos;
    return is_id || name.ends_with(".crdownload") || name.starts_with('.');
}

bool has_ending(const fs::path& path, std::initializer_list<std::string_view> endings) {
    return std::ranges::count(endings, ascii_lower(path.extension().string())) > 0;
}

std::string as_safe_table(std::string_view text) {
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    // Excel reads UTF-8 only after the mark, and some importers take that for a part of the first heading.
    const bool is_ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
    return std::string(is_ascii ? "" : byte_order_mark) + without_formulas(text);
}

}  // namespace

std::vector<fs::path> offered_files(const std::vector<std::string>& offered, std::size_t most) {
    std::vector<fs::path> files;
    for (const fs::path entry : offered) {
        std::error_code error;
        const bool is_folder = fs::is_directory(fs::canonical(entry, error));
        if (error) throw Error(Code::BadInput, "Cannot offer {}: {}. Check the path.", entry.string(), error.message());
        if (fs::is_regular_file(entry, error)) files.push_back(entry);
        if (is_folder)
            std::ranges::move(files_under(entry, most - std::min(most, files.size())), std::back_inserter(files));
    }
    return files;
}

std::vector<fs::path> RunFiles::written() const {
    std::vector<fs::path> files = files_under(folders_.written, most_written);
    std::erase_if(files, [](const fs::path& path) { return path.filename().string().starts_with('.'); });
    return files;
}

std::vector<RunFiles::Entry> RunFiles::own_files() const {
    std::vector<Entry> files;
    for (const fs::path& path : files_under(folders_.downloads, most_offered)) {
        if (!is_unfinished(path))
            files.push_back({{secrets_.redactor().redact(path.filename().string()), path}, "download"});
    }
    for (const fs::path& path : written())
        files.push_back({{path.lexically_relative(folders_.written), path}, "written"});
    return files;
}

std::vector<RunFiles::Entry> RunFiles::list() const {
    std::vector<Entry> files = own_files();
    try {
        for (const fs::path& path : offered_files(offered_, most_offered))
            files.push_back({{secrets_.redactor().redact(path.string()), path}, "offered"});
    } catch (const Error& error) {
        throw Error(Code::ToolFailed, "{}", error.what());  // It was there at the start.
    }
    std::map<std::string, int> uses;
    for (const Entry& file : files) ++uses[file.name];
    for (Entry& file : files) {
        if (uses[file.name] > 1 && file.source != "offered")
            file.name = (file.source == "written" ? "files/" : "downloads/") + file.name;
    }
    return files;
}

std::optional<NamedPath> RunFiles::find_in(const std::vector<Entry>& files, const std::string& name) const {
    const std::string wanted = fs::path(name).lexically_normal();
    const fs::path real = real_path(name);
    const auto is_named = [&](const Entry& file) { return fs::path(file.name).lexically_normal() == wanted; };
    const auto is_meant = [&](const Entry& file) {
        const std::string folder = file.source == "written" ? "files/" : "downloads/";
        const std::string path =
            (file.path.parent_path() / secrets_.redactor().redact(file.path.filename().string())).lexically_normal();
        return path == wanted || path.ends_with('/' + wanted) || folder + file.name == wanted ||
               (file.path.filename() == fs::path(wanted).filename() && real_path(file.path) == real);
    };
    std::vector<Entry> found;
    std::ranges::copy_if(files, std::back_inserter(found), is_named);
    if (found.empty()) std::ranges::copy_if(files, std::back_inserter(found), is_meant);
    if (found.empty()) return std::nullopt;
    std::vector<std::string> names;
    for (const Entry& file : found) names.push_back(in_quotes(file.name));
    if (std::ranges::all_of(found, [&](const Entry& file) { return is_same_file(file.path, found[0].path); }))
        return NamedPath{found[0].name, found[0].path};
    throw Error(Code::NotUnique, "Several files are {}. Write one of: {}.", in_quotes(name),
                shorten(join(names, ", "), 600));
}

std::shared_ptr<const Document> RunFiles::open(const std::string& name, const Progress& progress,
                                               const std::string& encoding) {
    const std::vector<Entry> files = list();
    const auto file = find_in(files, name);
    if (!file) {
        std::vector<std::string> names;
        for (const Entry& each : files) names.push_back(in_quotes(each.name));
        throw Error(Code::NotPermitted, "{} is no download, written file or offered file. {}", in_quotes(name),
                    names.empty() ? "There are none." : "These are: " + shorten(join(names, ", "), 1000));
    }
    std::error_code gone;
    const std::string key =
        fmt::format("{}\n{}\n{}\n{}", file->path.string(), encoding, fs::file_size(file->path, gone),
                    fs::last_write_time(file->path, gone).time_since_epoch().count());
    for (const auto& [its_key, document] : opened_) {
        if (its_key == key) return document;
    }
    auto document = std::make_shared<const Document>(*file, encoding, secrets_.redactor(), environment_, progress);
    if (opened_.size() == most_open) opened_.erase(opened_.begin());
    opened_.emplace_back(key, document);
    return document;
}

fs::path RunFiles::path_to_write(const std::string& name) const {
    fs::path given = fs::path(secrets_.redactor().redact(name)).lexically_normal();
    if (given.has_parent_path() && *given.begin() == "files") given = given.lexically_relative("files");
    fs::path path = (folders_.written / given).lexically_normal();
    const fs::path inside = path.lexically_relative(folders_.written.lexically_normal());
    if (!lies_in(real_path(path), real_path(folders_.written)) || inside.string().starts_with("..") ||
        name.starts_with('~'))
        throw Error(Code::NotPermitted,
                    "Files are written only in the run's own folder. Give a name such as notes.md.");
    const auto is_odd = [](const fs::path& part) { return part.string().find_first_of(".-") == 0 || part.empty(); };
    if (name.size() > longest_name + folders_.written.string().size() || printable(name) != name ||
        name.find_first_of("\\\n\t") != std::string::npos || std::ranges::any_of(inside, is_odd))
        throw Error(Code::InvalidAction, "{} is no name for a file. Give one such as notes.md.",
                    in_quotes(shorten(name, 80)));
    if (has_ending(path, {".xlsx", ".xlsm", ".xls", ".ods", ".slk", ".dif", ".iqy", ".docx", ".doc", ".pdf", ".zip",
                          ".png", ".jpg"}))
        throw Error(Code::InvalidAction, "Only text can be written. Name a table .csv, and a document .md.");
    return path;
}

NamedPath RunFiles::write(const std::string& name, std::string_view text, WriteMode mode) {
    const fs::path path = path_to_write(name);
    std::error_code absent;
    const bool exists = fs::exists(path, absent);
    if (!exists && written().size() >= most_written)
        throw Error(Code::ResourceLimit, "A run may write {} files.", most_written);
    // The whole is checked again, since a secret or a formula may come in two pieces.
    std::string whole = exists && mode == WriteMode::Append ? bytes_of(path, {0, size_of_file(path)}) : "";
    if (whole.size() + text.size() > largest_written)
        throw Error(Code::ResourceLimit, "A file may have {} MiB.", largest_written >> 20);
    whole = secrets_.redactor().redact(whole.append(text));
    if (has_ending(path, {".csv", ".tsv", ".tab"})) whole = as_safe_table(whole);
    opened_.clear();
    try {
        make_private_directory(folders_.written);
        make_directories(path.parent_path());
        write_atomically(path, whole);
    } catch (const Error& error) {
        throw Error(Code::ToolFailed, "{}", error.what());
    }
    return {path.lexically_relative(folders_.written.lexically_normal()), path};
}

std::optional<fs::path> RunFiles::for_upload(const std::string& name, const std::string& origin,
                                             const Progress& progress) const {
    std::vector<Entry> files = list();
    std::erase_if(files, [](const Entry& file) { return file.source == "offered"; });
    const auto file = find_in(files, name);
    if (!file) return std::nullopt;
    require_no_secret(*file, origin, secrets_, environment_, progress);
    return file->path;
}

}  // namespace browser_agent
