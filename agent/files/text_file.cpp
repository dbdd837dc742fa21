#include "agent/files/text_file.h"

#include <algorithm>
#include <fstream>
#include <tuple>

#include "base/text/encoding.h"

namespace browser_agent {
namespace {

// In bytes.
constexpr std::size_t block_size = std::size_t{1} << 20;
constexpr std::size_t reach_for_line_end = 1000;
// A secret is found with escapes and any white space in it, so it can be much longer than its value.
constexpr std::size_t reach_for_secret = std::size_t{64} << 10;

constexpr std::string_view encoding_remedy =
    "A program can name another encoding, as in files.read(path, {encoding: 'windows-1252'}).";

std::size_t next_break(std::string_view text, std::size_t at, std::size_t limit) {
    const std::size_t line_end = text.substr(0, std::min(at + reach_for_line_end, limit)).find('\n', at - 1);
    if (line_end != std::string_view::npos) return line_end + 1;
    const std::size_t last = std::min({at + 3, limit, text.size()});
    while (at < last && (static_cast<unsigned char>(text[at]) & 0xC0) == 0x80) ++at;
    return at;
}

}  // namespace

std::size_t size_of_file(const fs::path& path) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    return error ? 0 : size;
}

std::string bytes_of(const fs::path& path, ByteRange range) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw Error(Code::ToolFailed, "A file cannot be opened: {}.", last_system_error());
    std::string bytes(range.end - range.begin, '\0');
    file.seekg(static_cast<std::streamoff>(range.begin)).read(bytes.data(), std::ssize(bytes));
    bytes.resize(file.gcount());
    return bytes;
}

std::size_t count_secrets(const fs::path& path, const Redactor& redactor, const Progress& progress) {
    std::size_t count = 0;
    for (std::size_t at = 0, size = redactor.empty() ? 0 : size_of_file(path); at < size; at += block_size) {
        progress.check();
        const auto found = redactor.find(bytes_of(path, {at, at + block_size + reach_for_secret}));
        count += std::ranges::count_if(found, [](ByteRange range) { return range.begin < block_size; });
    }
    return count;
}

TextFile::TextFile(NamedPath file, const Redactor& redactor)
    : file_(std::move(file)),
      redactor_(redactor),
      whole_{bytes_of(file_.path, {0, 3}) == "\xEF\xBB\xBF" ? 3U : 0U, size_of_file(file_.path)} {}

std::string TextFile::read(ByteRange wanted, ByteRange span) const {
    wanted = {std::clamp(wanted.begin, span.begin, span.end), std::clamp(wanted.end, span.begin, span.end)};
    const std::size_t margin = reach_for_line_end + (redactor_.empty() ? 0 : reach_for_secret);
    const std::size_t origin = wanted.begin - std::min(wanted.begin, margin);
    const std::string window = bytes_of(file_.path, {origin, wanted.end + margin});
    if (origin + window.size() < wanted.end)
        throw Error(Code::ToolFailed, "{} changed while it was read.", in_quotes(file_.name));
    const auto secrets = redactor_.find(window);
    const auto cut_at = [&](std::size_t place) {
        std::size_t at = place - origin;
        if (place != span.begin && place != span.end) at = next_break(window, at, span.end - origin);
        for (const ByteRange secret : secrets) {
            if (secret.begin < at && at < secret.end) at = secret.end;
        }
        return at;
    };
    const std::size_t begin = cut_at(wanted.begin);
    const std::string bytes = window.substr(begin, std::max(begin, cut_at(wanted.end)) - begin);
    require_text(bytes, origin + begin);
    return redactor_.redact(bytes);
}

void TextFile::require_text(const std::string& bytes, std::size_t begin) const {
    // The space keeps the first bytes from passing for a byte order mark.
    const auto decode = [&](std::size_t lines_before) {
        std::ignore = decode_text(' ' + std::string(lines_before, '\n') + bytes, file_.name, "UTF-8", encoding_remedy);
    };
    try {
        decode(0);
        return;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
        // Only now is it worth counting the lines that come before.
    }
    std::size_t lines = 0;
    for (std::size_t at = 0; at < begin; at += block_size)
        lines += std::ranges::count(bytes_of(file_.path, {at, std::min(begin, at + block_size)}), '\n');
    try {
        decode(lines);
    } catch (const Error& error) {
        throw Error(Code::ToolFailed, "{}", error.what());
    }
}

}  // namespace browser_agent
