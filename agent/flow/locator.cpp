#include "agent/flow/locator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

#include "agent/flow/pattern.h"
#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

using Texts = std::vector<std::string>;

constexpr const char* column_joint = " > ";

// A text in a table is there twice: as it is, and after its column.
Texts row_texts(const Candidate& candidate) {
    Texts texts = candidate.row;
    for (const CellText& cell : candidate.cells) texts.push_back(cell.column + column_joint + cell.text);
    return texts;
}

bool is_in_place(const Candidate& candidate, const Locator& locator, const Variables& variables) {
    const auto has_all = [&](const Texts& texts, const Texts& patterns) {
        return std::ranges::all_of(patterns, [&](const std::string& pattern) {
            return std::ranges::any_of(texts, [&](const std::string& text) { return fits(pattern, text, variables); });
        });
    };
    return has_all(row_texts(candidate), locator.row) && has_all(candidate.section, locator.section) &&
           (locator.attribute.empty() || has_all(candidate.attributes, {locator.attribute}));
}

// Links to one address count as one, and so do buttons that send the same.
std::vector<const Candidate*> fitting(const Candidates& candidates, const Locator& locator,
                                      const Variables& variables) {
    std::vector<const Candidate*> found;
    for (const Candidate& candidate : candidates.named) {
        const bool is_repeat = !found.empty() && !candidate.link.empty() && candidate.link == found.front()->link;
        if (!is_repeat && is_in_place(candidate, locator, variables)) found.push_back(&candidate);
    }
    return found;
}

bool has_variable(std::string_view pattern) {
    return !variables_in_pattern(pattern).empty();
}

// The pattern with any value in place of each variable's.
std::string for_any_value(std::string_view pattern) {
    std::vector<TemplatePiece> pieces = template_pieces(pattern);
    for (TemplatePiece& piece : pieces) {
        if (piece.is_placeholder) piece.text = any_segment;
    }
    return template_of(pieces);
}

class Describer {
public:
    Describer(const ElementSnapshot& snapshot, const Candidate& own, const Templater& templater,
              const Coincidence& is_coincidence)
        : snapshot_(snapshot), own_(own), templater_(templater), is_coincidence_(is_coincidence) {}

    std::optional<Locator> describe() {
        locator_ = {.role = snapshot_.identity.role,
                    .name = name_pattern(),
                    .frame = templater_.pattern(snapshot_.frame, Numbers::Kept),
                    .spot = snapshot_.spot};
        if (!has_variable(locator_.name)) tie_to_context();
        if (!own_.dialog.empty()) locator_.section.push_back(context_pattern(own_.dialog, Numbers::Any));
        if (own_.name.empty() && locator_.row.empty()) add_attribute();
        // Words come before bare numbers, which are often positions or prices.
        Texts row;
        std::ranges::copy_if(own_.row, std::back_inserter(row), has_letter);
        std::ranges::remove_copy_if(own_.row, std::back_inserter(row), has_letter);
        if (!narrow_by_one(&Locator::row, row) && !narrow_by_one(&Locator::section, own_.section)) {
            narrow_by_all(&Locator::row, row);
            narrow_by_all(&Locator::section, own_.section);
        }
        if (matches(locator_) > 1) add_attribute();
        return matches(locator_) == 1 ? std::optional(with_columns(locator_)) : std::nullopt;
    }

private:
    [[nodiscard]] std::size_t matches(const Locator& locator) const {
        return fitting(snapshot_.candidates, with_columns(locator), templater_.variables()).size();
    }

    // A user's name may also stand in another's row, as that of their manager.
    [[nodiscard]] Locator with_columns(Locator locator) const {
        for (std::string& pattern : locator.row) {
            const auto cell = std::ranges::find_if(
                own_.cells, [&](const CellText& each) { return fits(pattern, each.text, templater_.variables()); });
            if (cell != own_.cells.end())
                pattern.insert(0, templater_.plain_pattern(cell->column, Numbers::Amounts) + column_joint);
        }
        return locator;
    }

    [[nodiscard]] bool fits_another_name(const std::string& pattern) const {
        return std::ranges::any_of(snapshot_.candidates.other_names, [&](const std::string& name) {
            return fits(pattern, name, templater_.variables());
        });
    }

    // In doubt a value counts as the variable's: the worst that can come of that is a mismatch.
    [[nodiscard]] std::string name_pattern() const {
        const std::string exact = templater_.pattern(own_.name, Numbers::Kept);
        const bool is_one_choice =
            has_letter(fixed_part_of(exact)) ? fits_another_name(for_any_value(exact)) : own_.is_among_peers;
        const bool is_fixed = !is_one_choice && !own_.is_in_list && is_coincidence_(own_.name, exact);
        const auto write = [&](Numbers numbers) {
            return is_fixed ? templater_.plain_pattern(own_.name, numbers) : templater_.pattern(own_.name, numbers);
        };
        return write(fits_another_name(write(Numbers::Amounts)) ? Numbers::Kept : Numbers::Amounts);
    }

    [[nodiscard]] std::string context_pattern(const std::string& text, Numbers numbers) const {
        std::string pattern = templater_.pattern(text, numbers);
        const bool is_alone = !own_.is_in_list && snapshot_.candidates.named.size() == 1;
        return is_alone && is_coincidence_(text, pattern) ? templater_.plain_pattern(text, numbers) : pattern;
    }

    // A control that is alone today may be alone in another row tomorrow.
    void tie_to_context() {
        const bool is_one_of_many = own_.is_in_list || snapshot_.candidates.named.size() > 1;
        const auto values_among = [&](const Texts& texts) {
            Texts patterns;
            for (const std::string& text : texts) {
                const std::string pattern = context_pattern(text, Numbers::Amounts);
                if (has_variable(pattern) && (is_one_of_many || pattern.starts_with('{'))) patterns.push_back(pattern);
            }
            return barest_for_each_variable(patterns);
        };
        locator_.row = values_among(own_.row);
        if (locator_.row.empty() && !own_.section.empty()) locator_.section = values_among({own_.section.front()});
        const auto title = std::ranges::find_if(
            own_.lead, [&](const std::string& text) { return has_letter(text) && text != own_.name; });
        if (title == own_.lead.end()) return;
        // Beside a title that the task names, a cell with a short number holds the value by chance.
        if (templater_.is_own(*title))
            std::erase_if(locator_.row, [&](const std::string& each) { return is_short_number(each); });
        if (locator_.row.empty() || templater_.is_own(*title))
            locator_.row.push_back(context_pattern(*title, Numbers::Amounts));
    }

    [[nodiscard]] bool is_short_number(const std::string& pattern) const {
        const std::string text = expand(pattern, templater_.variables());
        return text.size() <= 2 && !has_letter(text);
    }

    [[nodiscard]] static Texts barest_for_each_variable(Texts patterns) {
        std::ranges::sort(patterns, {}, [](const std::string& each) { return fixed_part_of(each).size(); });
        Texts kept;
        std::set<std::string> covered;
        for (const std::string& pattern : patterns) {
            const std::size_t before = covered.size();
            for (const std::string& name : variables_in_pattern(pattern)) covered.insert(name);
            if (covered.size() > before) kept.push_back(pattern);
        }
        return kept;
    }

    [[nodiscard]] Locator with(Texts Locator::* part, const std::string& text) const {
        Locator narrower = locator_;
        (narrower.*part).push_back(templater_.pattern(text, Numbers::Kept));
        return narrower;
    }

    // Returns whether only the one element fits now.
    bool narrow_by_one(Texts Locator::* part, const Texts& texts) {
        if (matches(locator_) == 1) return true;
        const auto enough = std::ranges::find_if(texts, [&](auto& text) { return matches(with(part, text)) == 1; });
        if (enough != texts.end()) locator_ = with(part, *enough);
        return enough != texts.end();
    }

    void narrow_by_all(Texts Locator::* part, const Texts& texts) {
        for (const std::string& text : texts) {
            if (Locator narrower = with(part, text); matches(narrower) < matches(locator_))
                locator_ = std::move(narrower);
        }
    }

    void add_attribute() {
        for (const std::string& attribute : own_.attributes) {
            const std::size_t start = attribute.find('=') + 1;
            const std::string value = attribute.substr(start);
            Locator narrower = locator_;
            narrower.attribute = attribute.substr(0, start) + context_pattern(value, Numbers::Kept);
            // A number in an id is a position, or is made up on each visit.
            if ((has_digit(fixed_part_of(narrower.attribute)) && own_.link.empty()) || matches(narrower) != 1) continue;
            locator_ = std::move(narrower);
            return;
        }
    }

    const ElementSnapshot& snapshot_;
    const Candidate& own_;
    const Templater& templater_;
    const Coincidence& is_coincidence_;
    Locator locator_;
};

const Candidate* own_among(const Candidates& candidates, const Element& element) {
    const auto own = std::ranges::find_if(candidates.named, [&](const Candidate& each) {
        return each.element.handle == element.handle && each.element.world.frame().id == element.world.frame().id;
    });
    return own == candidates.named.end() ? nullptr : &*own;
}

int whole(double pixels) {
    return static_cast<int>(std::lround(pixels));
}

}  // namespace

const Candidate& ElementSnapshot::own() const {
    return *own_among(candidates, identity.element);
}

std::optional<ElementSnapshot> snapshot_element(const Element& element, const std::optional<ViewPoint>& point,
                                                const Progress& progress) {
    ElementSnapshot snapshot{identify(element, progress), frame_label(element.world, progress)};
    const ElementIdentity& identity = snapshot.identity;
    const std::string name = template_of({{identity.name}});
    snapshot.candidates = list_candidates(
        element.world.tab(), identity.role, [&](const std::string& other) { return fits(name, other, {}); },
        [&](const std::string& frame) { return frame == snapshot.frame; }, progress);
    if (own_among(snapshot.candidates, identity.element) == nullptr) return std::nullopt;
    if (const ViewRect& box = identity.box; point) {
        snapshot.spot = Spot{whole(point->x - box.left),
                             whole(point->y - box.top),
                             {whole(box.right - box.left), whole(box.bottom - box.top)}};
    }
    return snapshot;
}

std::optional<Locator> describe(const ElementSnapshot& snapshot, const Templater& templater,
                                const Coincidence& is_coincidence) {
    auto locator = Describer(snapshot, snapshot.own(), templater, is_coincidence).describe();
    return locator && is_in_place(snapshot.own(), *locator, templater.variables()) ? locator : std::nullopt;
}

Element locate(const Locator& locator, const Variables& variables, const std::shared_ptr<Page>& tab,
               const Progress& progress) {
    const Candidates candidates = list_candidates(
        tab, locator.role, [&](const std::string& name) { return fits(locator.name, name, variables); },
        [&](const std::string& frame) { return fits(locator.frame, frame, variables); }, progress);
    const auto found = fitting(candidates, locator, variables);
    if (found.empty()) throw Error(Code::NotFound, "The page has no {}.", locator_words(locator, variables));
    if (found.size() > 1)
        throw Error(Code::NotUnique, "{} elements fit {}.", found.size(), locator_words(locator, variables));
    return found.front()->element;
}

std::string locator_words(const Locator& locator, const Variables& variables) {
    const auto cited = [&](const std::string& pattern) { return in_quotes(expand(pattern, variables)); };
    std::string words = fmt::format("{} {}", locator.role, cited(locator.name));
    for (const std::string& text : locator.row) words += " by " + cited(text);
    for (const std::string& text : locator.section) words += " under " + cited(text);
    if (!locator.attribute.empty()) words += " with " + cited(locator.attribute);
    if (!locator.frame.empty()) words += " in the frame " + cited(locator.frame);
    return words;
}

std::vector<std::string> variables_in(const Locator& locator) {
    return variables_in_pattern(join(
        {locator.name, join(locator.row, "\n"), join(locator.section, "\n"), locator.attribute, locator.frame}, "\n"));
}

}  // namespace browser_agent
