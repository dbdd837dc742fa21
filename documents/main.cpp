// The reader: a program of its own that parses what sites hand out, so that a bad file can neither crash nor bloat the
// agent. agent/files/reader.h starts it as
//
//     browser-agent-reader JOB INPUT OUTPUT [ARGUMENT]
//
// It writes OUTPUT, and prints one JSON object: what the job found, or "error" and "isLimit".
#include <unistd.h>

#include <array>
#include <fstream>
#include <iostream>

#include "base/os/calls.h"
#include "base/os/files.h"
#include "base/text.h"
#include "base/text/encoding.h"
#include "documents/image.h"
#include "documents/office.h"
#include "documents/pdf.h"

namespace browser_agent::documents {
namespace {

constexpr std::size_t most_memory = std::size_t{1} << 30;

// Whether bytes that begin so may hold text that a search of them would not find.
bool is_packed(std::string_view start) {
    using namespace std::string_view_literals;
    constexpr std::array marks{"PK\3\4"sv,
                               "\x1F\x8B"sv,
                               "BZh"sv,
                               "\xFD"
                               "7zXZ"sv,
                               "7z\xBC\xAF"sv,
                               "Rar!"sv,
                               "%PDF"sv,
                               "\xFF\xFE"sv,
                               "\x28\xB5\x2F\xFD"sv,
                               "\xFE\xFF"sv,
                               "\xD0\xCF\x11\xE0"sv};
    return std::ranges::any_of(marks, [&](std::string_view mark) { return start.starts_with(mark); });
}

// All that is inside, for a search. Returns whether that is all plain.
bool unpack_archive(const Package& package, Transcript& transcript) {
    bool is_plain = true;
    for (const std::string& name : package.names()) {
        transcript.write('\n' + name + '\n');
        bool is_start = true;
        package.read(name, [&](std::string_view block) {
            if (std::exchange(is_start, false) && is_packed(block)) is_plain = false;
            transcript.write(block);
        });
    }
    // A document may part a word with markup.
    try {
        if (!package.relationships_of("").empty()) transcribe_office(package, transcript);
    } catch (const Error& error) {
        if (error.code() == Code::ResourceLimit) throw;
        return false;  // Such as a presentation, whose parts can still be searched as they are.
    }
    return is_plain;
}

bool unpack_pdf(const std::string& path, Transcript& transcript) {
    transcribe_pdf(path, transcript);
    const std::vector<std::string> extras = pdf_extras(path);
    for (const std::string& extra : extras) transcript.write(extra + '\n');
    return std::ranges::none_of(extras, is_packed);
}

Json work(const std::string& job, const std::string& input, const std::string& output, const std::string& argument) {
    if (job == "image" || job == "pdf-page") {
        const Size size = job == "image"
                              ? convert_image(input, output)
                              : draw_pdf_page(input, static_cast<int>(parse_count(argument).value_or(1)), output);
        return {{"width", size.width}, {"height", size.height}};
    }
    std::ofstream text(output, std::ios::binary);
    Transcript transcript(text);
    bool is_plain = true;
    if (job == "pdf") transcribe_pdf(input, transcript);
    if (job == "office") transcribe_office(Package::open(input), transcript);
    if (job == "unpack-pdf") is_plain = unpack_pdf(input, transcript);
    if (job == "unpack-zip") is_plain = unpack_archive(Package::open(input), transcript);
    if (job == "text") {
        if (fs::file_size(input) > max_file_bytes)
            throw Error(Code::ResourceLimit, "is not UTF-8, and so may have {} MiB at most.", max_file_bytes >> 20);
        transcript.write(decode_text(read_file(input), "cannot be decoded at line", argument, "Try another encoding."));
    }
    text.flush();
    transcript.write("");
    return {{"sections", transcript.sections()}, {"isPlain", is_plain}};
}

Json answer_to(const std::vector<std::string>& words) {
    try {
        std::ignore = limit_data(getpid(), data_bytes_of(getpid()) + most_memory);
        return work(words.at(1), words.at(2), words.at(3), words.size() > 4 ? words[4] : "");
    } catch (const Error& error) {
        return {{"error", error.what()}, {"isLimit", error.code() == Code::ResourceLimit}};
    } catch (const std::bad_alloc&) {
        return {{"error", fmt::format("takes more than {} MiB of memory to read.", most_memory >> 20)},
                {"isLimit", true}};
    } catch (const std::exception& error) {
        return {{"error", fmt::format("cannot be read: {}.", error.what())}};
    }
}

}  // namespace
}  // namespace browser_agent::documents

int main(int argc, char** argv) {
    if (argc < 4) {
        std::cerr << "browser-agent starts this program to read documents. It is of no use alone.\n";
        return 2;
    }
    // At once, since the libraries' clean-up at exit can still fail.
    std::cout << browser_agent::to_text(browser_agent::documents::answer_to({argv, argv + argc})) << '\n' << std::flush;
    return 0;
}
