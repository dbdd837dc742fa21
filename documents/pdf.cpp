#include "documents/pdf.h"

#include <poppler/cpp/poppler-document.h>
#include <poppler/cpp/poppler-embedded-file.h>
#include <poppler/cpp/poppler-page-renderer.h>
#include <poppler/cpp/poppler-page.h>

#include <algorithm>
#include <memory>
#include <set>

#include "base/text.h"
#include "documents/image.h"

namespace browser_agent::documents {
namespace {

constexpr double points_an_inch = 72;
// In bytes of text, without spaces. A scan may carry a stamp, or a header and a footer.
constexpr std::size_t longest_stamp = 60;
constexpr std::size_t longest_frame = 400;
// Ink is looked for in a small drawing, and counted in squares of it.
constexpr int sketch_side = 320;
constexpr int square_side = 16;
constexpr int lightest_ink = 200;

// Poppler goes on past a broken page, and tells only this.
struct Complaints {
    Complaints() { poppler::set_debug_error_function(note, this); }
    Complaints(const Complaints&) = delete;
    Complaints& operator=(const Complaints&) = delete;
    ~Complaints() {
        poppler::set_debug_error_function([](const std::string&, void*) {}, nullptr);
    }

    // Those with a place in the file are about its content. The others are mostly about fonts.
    static void note(const std::string& message, void* self) {
        if (message.starts_with("error (")) static_cast<Complaints*>(self)->any = true;
    }

    bool any = false;
};

std::string utf8_of(const poppler::ustring& text) {
    const poppler::byte_array bytes = text.to_utf8();
    return {bytes.begin(), bytes.end()};
}

std::unique_ptr<poppler::document> open_pdf(const std::string& path) {
    std::unique_ptr<poppler::document> document(poppler::document::load_from_file(path));
    if (document && document->is_locked()) throw unreadable("is locked with a password");
    if (!document || document->pages() == 0) throw unreadable("is damaged or cut short: it is no PDF with pages");
    return document;
}

double scale_for(const poppler::page& page, int longest_side) {
    return longest_side / std::max({page.page_rect().width(), page.page_rect().height(), 1.0});
}

poppler::image drawn(const poppler::page& page, int longest_side) {
    poppler::page_renderer renderer;
    renderer.set_render_hints(poppler::page_renderer::antialiasing | poppler::page_renderer::text_antialiasing);
    renderer.set_image_format(poppler::image::format_rgb24);
    const double resolution = points_an_inch * scale_for(page, longest_side);
    return renderer.render_page(&page, resolution, resolution);
}

// The share of the page that has ink which is not text.
double drawn_share(const poppler::page& page) {
    const poppler::image sketch = drawn(page, sketch_side);
    if (!sketch.is_valid()) return 0;
    const double scale = scale_for(page, sketch_side);
    std::vector<poppler::rectf> words;
    for (const poppler::text_box& word : page.text_list()) words.push_back(word.bbox());
    std::set<std::pair<int, int>> inked;
    for (int y = 0; y < sketch.height(); ++y) {
        const char* const row = sketch.const_data() + static_cast<std::ptrdiff_t>(y) * sketch.bytes_per_row();
        for (int x = 0; x < sketch.width(); ++x) {
            const auto holds = [&](const poppler::rectf& box) {
                return x + 2 > box.left() * scale && x - 2 < box.right() * scale && y + 2 > box.top() * scale &&
                       y - 2 < box.bottom() * scale;
            };
            if (static_cast<unsigned char>(row[3 * x + 1]) < lightest_ink && std::ranges::none_of(words, holds))
                inked.emplace(x / square_side, y / square_side);
        }
    }
    return static_cast<double>(inked.size()) * square_side * square_side / (sketch.width() * sketch.height());
}

// A font may name no letters for its shapes.
bool is_garbled(std::string_view text) {
    const auto all = characters(text);
    const auto is_junk = [](std::string_view character) {
        const bool is_private = character >= "\uE000" && character <= "\uF8FF";
        return is_private || character == "\uFFFD" || (character < " " && character != "\n");
    };
    return std::ranges::count_if(all, is_junk) * 5 > std::ssize(all) - std::ranges::count(all, " ");
}

bool needs_picture(const poppler::page& page, const std::string& text) {
    const std::size_t length = join(split(text, " \n"), "").size();
    if (is_garbled(text)) return true;
    if (length > longest_frame) return false;
    return drawn_share(page) > (length == 0 ? 0 : length <= longest_stamp ? 0.04 : 0.25);
}

// Columns keep their places, since only those tell a debit from a credit.
std::string text_of(const poppler::page& page) {
    std::string text = utf8_of(page.text({}, poppler::page::physical_layout));
    text.erase(text.find_last_not_of(" \n\f") + 1);
    std::ranges::replace(text, '\0', '\1');
    return text;
}

}  // namespace

void transcribe_pdf(const std::string& path, Transcript& transcript) {
    Complaints complaints;
    const auto document = open_pdf(path);
    if (std::exchange(complaints.any, false)) transcript.write("(The file is damaged, and pages may be missing.)\n");
    for (int number = 1; number <= document->pages(); ++number) {
        const std::size_t begin = transcript.size();
        const std::unique_ptr<poppler::page> page(document->create_page(number - 1));
        const std::string text = page ? text_of(*page) : "";
        const bool is_damaged = complaints.any || !page;
        const bool is_picture = page && needs_picture(*page, text);
        complaints.any = false;
        const std::string_view remark = is_damaged   ? " (damaged: text may be missing)"
                                        : is_picture ? " (a picture: its text is missing or incomplete)"
                                                     : "";
        transcript.write(fmt::format("## Page {}{}\n{}\n\n", number, remark, printable(text)));
        transcript.add_section(is_picture ? "picture" : "page", std::to_string(number), begin);
    }
}

Size draw_pdf_page(const std::string& path, int number, const std::string& output) {
    const Complaints unheeded;
    const auto document = open_pdf(path);
    const std::unique_ptr<poppler::page> page(document->create_page(number - 1));
    const poppler::image image = page ? drawn(*page, longest_picture_side) : poppler::image();
    if (!image.is_valid()) throw unreadable(fmt::format("is damaged: page {} cannot be drawn", number));
    return save_pixels(image.const_data(), {image.width(), image.height()}, image.bytes_per_row(), output);
}

std::vector<std::string> pdf_extras(const std::string& path) {
    const Complaints unheeded;
    const auto document = open_pdf(path);
    std::vector<std::string> extras{utf8_of(document->metadata())};
    for (const std::string& key : document->info_keys()) extras.push_back(utf8_of(document->info_key(key)));
    for (const poppler::embedded_file* file : document->embedded_files()) {
        const poppler::byte_array bytes = file->data();
        extras.emplace_back(bytes.begin(), bytes.end());
    }
    return extras;
}

}  // namespace browser_agent::documents
