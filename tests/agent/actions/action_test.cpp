#include "agent/actions/handlers/pointer.h"
#include "agent/actions/table.h"
#include "base/json/strict_json.h"
#include "tests/base/failure.h"

namespace browser_agent {
namespace {

struct Reading {
    [[nodiscard]] Action read(std::string_view json) const { return Action::read(Json::parse(json), resources); }

    Options options;
    Resources resources{options};
};

Json sample_of(const Field& field) {
    Json point{{"x", 1.5}, {"y", 2}};
    switch (field.type) {
        case FieldType::Integer: return 3;
        case FieldType::Number: return 4.5;
        case FieldType::Flag: return false;
        case FieldType::Texts: return Json::array({"Shift"});
        case FieldType::Place: return {{"index", 5}};
        case FieldType::Places: return Json::array({point, point});
        case FieldType::Object: return point;
        default: return field.choices.empty() ? "text" : field.choices.back();
    }
}

}  // namespace

TEST_CASE_FIXTURE(Reading, "every action keeps every field on the way from JSON to its struct and back") {
    for (const ActionSpec* spec : listed_actions()) {
        Json written{{"action", spec->name}};
        for (const Field& field : spec->fields) written[field.name] = sample_of(field);
        CHECK(to_text(Action::read(written, resources).json()) == to_text(written));
    }
}

TEST_CASE_FIXTURE(Reading, "an action that code builds is written as a model would write it") {
    const Action built = ClickAction{.target = {.x = 10, .y = 20}, .count = 2};
    CHECK(to_text(built.json()) == R"({"action":"click","x":10,"y":20,"count":2})");
    const Action spelt = read(R"({"Count": "2", "action": " Click", "x": "10", "y": 20, "colour": "red"})");
    CHECK(spelt.json() == built.json());
    CHECK(spelt.as<ClickAction>()->count == 2);
    CHECK(spelt.as<HoverAction>() == nullptr);
}

TEST_CASE_FIXTURE(Reading, "an action that cannot be read keeps its words, and fails when it is to be done") {
    const Action wrong = read(R"({"action": "click", "index": "first"})");
    CHECK(text_at(wrong.json(), "index") == "first");
    CHECK(wrong.spec().changes_something());
    CHECK_FAILS(wrong.require_valid(resources), "INVALID_ACTION: \"index\" is wrong");
    CHECK_FAILS(read(R"({"action": "download_media"})").require_valid(resources), "There is no action");
    CHECK_FAILS(read(R"({"action": "evaluate", "code": "1"})").require_valid(resources), "NOT_PERMITTED");
}

TEST_CASE_FIXTURE(Reading, "a target under an unknown name does not become the focus") {
    const auto check = [&](const char* text) {
        Action::read_from_model(Json::parse(text), resources).require_valid(resources);
    };
    CHECK_FAILS(check(R"({"action": "type", "element": 5, "text": "a"})"), R"(There is no field "element")");
    CHECK_NOTHROW(check(R"({"action": "type", "index": 5, "text": "a", "reason": "to search"})"));
    CHECK_NOTHROW(check(R"({"action": "type", "element": null, "Text": "a"})"));
    CHECK_NOTHROW(check(R"({"action": "send_keys", "keys": "Enter", "reason": "to search"})"));
}

TEST_CASE("a key that a page script's answer lacks is an error, also where null would do") {
    const Json answer{{"checked", nullptr}, {"handle", "3"}};
    CHECK_FALSE(required_member<std::optional<bool>>(answer, "checked"));
    CHECK_FAILS(required_member<std::optional<bool>>(answer, "isChecked"), "SCRIPT_ERROR");
    CHECK_FAILS(required_member<int>(answer, "handle"), "SCRIPT_ERROR");
}

}  // namespace browser_agent
