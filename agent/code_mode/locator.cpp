#include "agent/code_mode/locator.h"

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "agent/code_mode/limits.h"
#include "agent/code_mode/tokens.h"
#include "base/json/strict_json.h"
#include "base/text.h"

namespace browser_agent::code_mode {
namespace {

// A page that rewrites itself without pause is never screened whole. What is left counts as empty.
constexpr int most_screenings = 4;
constexpr int most_root_lookups = 8;

Json changes_between(const std::vector<std::string>& before, const std::vector<std::string>& after) {
    Json changes = Json::object();
    for (std::size_t at = 0; at < before.size(); ++at) {
        if (before[at] != after[at]) changes[std::to_string(at)] = after[at];
    }
    return changes;
}

// Passes the words that screening.js asks about through the tab's filter.
void screen_words(const World& world, const Progress& progress) {
    const TextFilter& filter = world.tab()->filter();
    const Json asked = world.call_unfiltered("wordsToScreen", {}, progress);
    const auto real_texts = required_member<std::vector<std::string>>(asked, "texts");
    const auto real_words = required_member<std::vector<std::string>>(asked, "words");

    std::vector<std::string> texts = real_texts;
    std::vector<std::string*> pieces;
    pieces.reserve(texts.size());
    for (std::string& text : texts) pieces.push_back(&text);
    filter(pieces);
    std::vector<std::string> words = real_words;
    for (std::string& word : words) word = filtered(filter, std::move(word));
    world.call("learnScreened", {changes_between(real_texts, texts), changes_between(real_words, words)}, progress);
}

// Supplies what the page script lacks, until its answer is complete.
Json complete_answer(const World& world, const Json& question, const Progress& progress) {
    int screenings = 0;
    int root_lookups = 0;
    while (true) {
        Json answer = world.call("query", {question}, progress);
        if (required_member<bool>(answer, "needsScreening") && ++screenings <= most_screenings) {
            screen_words(world, progress);
        } else if (!required_member<bool>(answer, "needsRoots") || ++root_lookups > most_root_lookups ||
                   !reveal_closed_roots_of(world, "hostsToOpen", progress)) {
            return answer;
        }
    }
}

Found ask(Call& call, const World& world, const Json& steps, Take take, std::string_view reading) {
    constexpr std::array take_names{"count", "each", "one", "oneVisible"};
    if (world.tab()->filter() && call.program.filter_name.empty()) call.program.filter_name = random_hex(8);
    const Json question{{"steps", steps},
                        {"take", take_names.at(static_cast<std::size_t>(take))},
                        {"reading", reading},
                        {"argument", member(call.fields, "argument")},
                        {"mostEntries", limits::list_entries},
                        {"mostCharacters", limits::operation_result_bytes},
                        {"filter", call.program.filter_name}};
    Json answer = complete_answer(world, question, call.progress);
    mask_tokens(answer);
    const int count = required_member<int>(answer, "count");
    if (const auto mistake = required_member<std::optional<std::string>>(answer, "syntaxError"))
        throw Error(Code::InvalidAction, "The selector cannot be read. {}", shorten(*mistake, 300));
    if (Json matches = required_member<Json>(answer, "matches"); !matches.empty()) {
        call.error_details["matches"] = std::move(matches);
        throw Error(Code::NotUnique, "The locator matches {} elements. Narrow it with filter, first or nth.", count);
    }
    if (required_member<bool>(answer, "isProtected")) {
        throw Error(Code::ProtectedControl,
                    "That element holds a password, a one-time code, card details or a part of a secret.");
    }
    if (required_member<bool>(answer, "isTooLong")) {
        throw Error(Code::ResourceLimit, "That text is longer than {} MiB. Read a smaller part of the page.",
                    limits::operation_result_bytes / limits::mebibyte);
    }
    if (const auto needed = required_member<std::optional<std::string>>(answer, "needs"))
        throw Error(Code::InvalidAction, "That element is not {}.", *needed);
    return {count, required_member<Json>(answer, "value"), world.frame()};
}

Found find_through_frames(Call& call, const std::shared_ptr<Page>& tab, Take take, std::string_view reading) {
    World world = page_world(tab, tab->main_frame(), call.progress);
    Json steps = Json::array();
    for (const Json& step : member(call.fields, "steps")) {
        if (text_at(step, "kind") != "frame") {
            steps.push_back(step);
            continue;
        }
        const Found owner = ask(call, world, std::exchange(steps, Json::array()), Take::One, "frameHandle");
        if (owner.count == 0) return {};
        const auto frame = Element{world, owner.value.get<int>()}.content_frame(call.progress);
        if (!frame) return {};
        world = page_world(tab, *frame, call.progress);
    }
    return ask(call, world, steps, take, reading);
}

}  // namespace

Attempt ask_main_frame(Call& call, std::string_view function) {
    const auto tab = call.enter_tab();
    try {
        return page_world(tab, tab->main_frame(), call.progress).call(function, {}, call.progress);
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged) throw;
        tab->require_answering();
        return std::nullopt;
    }
}

std::optional<Found> find(Call& call, Take take, std::string_view reading) {
    const auto tab = call.enter_tab();
    try {
        return find_through_frames(call, tab, take, reading);
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged) throw;
        tab->require_answering();
        return call.wait_or_fail(error);
    }
}

std::optional<Found> find_one(Call& call, Take take, std::string_view reading) {
    auto found = find(call, take, reading);
    if (!found || found->count > 0) return found;
    return call.wait_or_fail(Error(
        Code::NotFound, "{}",
        found->frame ? "Nothing matches the locator. Frames need frameLocator." : "The locator's frame is not there."));
}

std::optional<Element> find_element(Call& call, Take take) {
    const auto found = find_one(call, take, "handle");
    if (!found || !found->frame) return std::nullopt;
    return Element{page_world(call.tab(), *found->frame, call.progress), found->value.get<int>()};
}

}  // namespace browser_agent::code_mode
