#include "tests/support/scripted_model.h"

#include <fmt/format.h>

#include <stdexcept>

#include "base/text.h"

namespace browser_agent::testing {
namespace {

std::string control_line(const View& view, const std::string& name) {
    for (const std::string& line : split(view.text, "\n")) {
        if (line.starts_with('[') && line.find(in_quotes(name)) == line.find('"') && contains(line, "\"")) return line;
    }
    throw std::runtime_error(fmt::format("No control is named {} in:\n{}", in_quotes(name), view.text));
}

void resolve_names(Json& value, const View& view) {
    if (!value.is_structured()) return;
    if (const std::string name = text_at(value, "index"); !name.empty()) value["index"] = view.index_of(name);
    for (Json& inner : value) resolve_names(inner, view);
}

View view_of(const Json& body) {
    View view{.model = text_at(body, "model")};
    for (const Json& message : member(body, "messages")) {
        view.text = text_at(message, "content");
        for (const Json& part : member(message, "content")) {
            view.text += text_at(part, "text");
            if (const std::string url = text_at(member(part, "image_url"), "url"); !url.empty())
                view.picture = Picture{.bytes = from_base64(url.substr(url.find(',') + 1)).value()};
        }
        if (text_at(message, "role") == "system") view.system = view.text;
        view.whole += view.text + '\n';
    }
    return view;
}

}  // namespace

bool View::shows(std::string_view part) const {
    return contains(text, part);
}

int View::index_of(const std::string& name) const {
    return std::stoi(control_line(*this, name).substr(1));
}

Json View::point_of(const std::string& name) const {
    const std::string line = control_line(*this, name);
    return {{"x", std::stoi(line.substr(line.rfind('(') + 1))}, {"y", std::stoi(line.substr(line.rfind(',') + 1))}};
}

Turn::Turn(Json reply)
    : answer_([reply = std::move(reply)](const View& view) {
          Json resolved = reply;
          resolve_names(resolved, view);
          return says(to_text(resolved));
      }) {}

Turn::Turn(Response response) : answer_([response = std::move(response)](const View&) { return response; }) {}

Response says(const std::string& text, const std::string& finish_reason) {
    const Json choice{{"message", {{"content", text}}}, {"finish_reason", finish_reason}};
    const Json usage{
        {"prompt_tokens", 1000}, {"completion_tokens", 50}, {"prompt_tokens_details", {{"cached_tokens", 400}}}};
    return {.body = to_text({{"choices", Json::array({choice})}, {"usage", usage}}),
            .headers = {{"Content-Type", "application/json"}}};
}

Response never_answers() {
    return {.delay = 1h};
}

namespace turn {

Json act(const std::string& action, Json fields) {
    fields["action"] = action;
    return fields;
}

Json click(const std::string& name) {
    return act("click", {{"index", name}});
}

Json type(const std::string& name, const std::string& text) {
    return act("type", {{"index", name}, {"text", text}});
}

Json submit(const std::string& name, const std::string& text) {
    return act("type", {{"index", name}, {"text", text}, {"submit", true}});
}

Json keys(const std::string& keys) {
    return act("send_keys", {{"keys", keys}});
}

Json navigate(const std::string& url) {
    return act("navigate", {{"url", url}});
}

Json wait_for(const std::string& text) {
    return act("wait", {{"text", text}});
}

Json done(const Json& result) {
    return act("done", {{"result", result}});
}

}  // namespace turn

ScriptedModel::ScriptedModel() : server_([this](const Request& request) { return answer(request); }) {}

void ScriptedModel::play(const Script& script) {
    const std::scoped_lock lock(mutex_);
    script_.assign(script.begin(), script.end());
    views_.clear();
    mishap_.clear();
}

std::vector<View> ScriptedModel::views() const {
    const std::scoped_lock lock(mutex_);
    return views_;
}

std::string ScriptedModel::mishap() const {
    const std::scoped_lock lock(mutex_);
    return mishap_;
}

Response ScriptedModel::answer(const Request& request) {
    const View view = view_of(parse_json(request.body).value_or(nullptr));
    std::unique_lock lock(mutex_);
    views_.push_back(view);
    if (script_.empty()) script_.emplace_back(turn::done());
    const Turn next = std::move(script_.front());
    script_.pop_front();
    lock.unlock();
    try {
        Response response = next.answer(view);
        lock.lock();  // So that a test may read what the turn wrote, once it has asked for the views.
        return response;
    } catch (const std::exception& error) {
        lock.lock();
        mishap_ = error.what();
        return says(to_text(turn::act("fail")));
    }
}

}  // namespace browser_agent::testing
