// The fields of an action or a tool: checked when they come in, and described for whoever writes them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "agent/actions/resources.h"
#include "agent/locate/place.h"
#include "base/error.h"
#include "base/json.h"

namespace browser_agent {

enum class FieldType : std::uint8_t {
    Integer,
    Number,
    Text,
    Flag,
    Texts,
    TextOrTexts,
    Place,   // {index} or {x, y}
    Places,  // A list of {x, y}.
    Object,
    Result,  // Text, or whatever the output schema describes.
};

struct Field {
    std::string_view name;
    FieldType type;
    bool required = false;
    std::vector<std::string_view> choices;
};

// A field and the member that holds its value. The member's type gives the field's, and one that is neither optional
// nor a list is required.
class BoundField : public Field {
public:
    using Member = std::variant<int*, std::optional<int>*, std::optional<double>*, std::string*,
                                std::optional<std::string>*, bool*, std::optional<bool>*, std::vector<std::string>*,
                                std::optional<Place>*, std::vector<Place>*, std::optional<Json>*, Json*>;

    BoundField(std::string_view field_name, Member bound, std::vector<std::string_view> allowed = {});
    [[nodiscard]] BoundField as_required() &&;
    // For a list that is never empty, and of which JSON may give the only item by itself.
    [[nodiscard]] BoundField as_one_or_more() &&;

    void set(const Json& checked) const;
    // Null if the member is absent or an empty list.
    [[nodiscard]] Json get() const;

private:
    Member member_;
};

using BoundFields = std::vector<BoundField>;

enum class Effect : std::uint8_t {
    Looks,          // Changes nothing that a person would want to approve.
    Scrolls,        // The same, but the page must be able to answer.
    Changes,        // Works on the page, so the page must be able to answer.
    ChangesBrowser  // Works on the tab or outside the browser, whatever state the page is in.
};

// Why the options do not allow something, or nothing if they do.
using Objection = std::string_view (*)(const Resources& resources);

// What an action or a tool looks like from outside.
struct Form {
    std::string_view name;
    std::string_view description;
    std::vector<Field> fields;
    Effect effect = Effect::Looks;
    Objection objection = nullptr;

    [[nodiscard]] bool changes_something() const {
        return effect == Effect::Changes || effect == Effect::ChangesBrowser;
    }
    [[nodiscard]] bool is_available(const Resources& resources) const;
    // Throws NotPermitted.
    void require_available(const Resources& resources) const;
};

// Gives "action" first, and then only the known fields, each of its proper type. Lenient about spelling and types: "12"
// is a number, and null is absence. Throws InvalidAction.
[[nodiscard]] Json read_fields(const Form& form, const Json& written);

// For a form that aims, written with no target but with an unknown field such as "ref". To pass over that field would
// aim at the focus.
[[nodiscard]] std::optional<Error> unknown_target(const Form& form, const Json& written);

// "click {index?, x?, y?}"
[[nodiscard]] std::string signature_of(const Form& form);
// An object with these properties and no others.
[[nodiscard]] Json object_schema(Json properties, const Json& required);
[[nodiscard]] Json schema_of(const Form& form, const Options& options);

}  // namespace browser_agent
