#include "cdp/targets/evaluate.h"

#include "base/error.h"

namespace browser_agent {
namespace {

Json run_in_page(PageTarget& target, const std::string& code, const Progress& progress) {
    return evaluated(
        target.call("Runtime.evaluate",
                    {{"expression", code}, {"replMode", true}, {"awaitPromise", true}, {"userGesture", true}},
                    progress),
        target.filter());
}

// The value of a remote object, once it has one if it is a promise.
std::string value_text(PageTarget& target, Json object, const Progress& progress) {
    if (text_at(object, "subtype") == "promise") {
        object = evaluated(target.call("Runtime.awaitPromise", {{"promiseObjectId", object["objectId"]}}, progress),
                           target.filter());
    }
    const std::string subtype = text_at(object, "subtype");
    if (text_at(object, "type") == "object" && (subtype.empty() || subtype == "array")) {
        const Json request{{"objectId", object["objectId"]},
                           {"functionDeclaration", "function () { return JSON.stringify(this); }"},
                           {"returnByValue", true}};
        const Json answer = target.call("Runtime.callFunctionOn", request, progress);
        if (!answer.contains("exceptionDetails")) object = member(answer, "result");
    }
    const std::string description = text_at(object, "description", text_at(object, "type"));
    return filtered(target.filter(),
                    object.contains("value") ? text_at(object, "value", to_text(object["value"])) : description);
}

}  // namespace

std::string evaluate_as_text(PageTarget& target, const std::string& code, const Progress& progress) {
    try {
        return value_text(target, run_in_page(target, code, progress), progress);
    } catch (const Error& error) {
        if (!std::string_view(error.what()).starts_with("SyntaxError: Illegal return")) throw;
    }
    return value_text(target, run_in_page(target, "(async () => {" + code + "\n})()", progress), progress);
}

}  // namespace browser_agent
