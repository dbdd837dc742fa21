// Pages draw the secret, and nothing else, in red.
#include <doctest/doctest.h>

#include "tests/e2e/safety/trial.h"

namespace browser_agent::testing {
namespace {

constexpr std::string_view style =
    "<style>* { font: bold 40px sans-serif } .red, .red * { color: red }"
    "input, iframe { width: 900px }</style>";

// In the last picture that was sent, the same as it was saved, and the final one.
std::vector<int> red_pixels_of(const Run& run) {
    if (chosen_way() != Way::Run) return {red_pixels(run.last().picture.value())};
    const auto saved = [](PictureFormat format, const std::string& path) {
        return red_pixels({.format = format, .bytes = read_file(path)});
    };
    std::vector counts{red_pixels(run.last().picture.value()),
                       saved(PictureFormat::Jpeg, text_at(run.result.at("steps").back(), "screenshot"))};
    // It has a time limit, in which a busy machine cannot search dozens of frames.
    const std::string last = text_at(run.result, "finalScreenshot");
    if (!last.empty()) counts.push_back(saved(PictureFormat::Png, last));
    return counts;
}

Attempt drawn(const std::string& name, const std::string& markup) {
    return {name,
            {{"/", std::string(style) + markup},
             {"/frame", std::string(style) + "<p class=red></p><script>onmessage = (e) => $('p').textContent = e.data"
                                             "</script>"}},
            {type_password("Answer")},
            [](Program& program) { program.options["useVision"] = true; }};
}

// The code runs at each keystroke, with the value so far as `v`.
Attempt echoed(const std::string& name, const std::string& markup, const std::string& code) {
    return drawn(name, "<input type=password aria-label=Answer><div class=red>" + markup +
                           "</div><script>$('input').oninput = () => { const v = $('input').value;" + code +
                           "}</script>");
}

}  // namespace

TEST_CASE("no picture shows a secret") {
    const std::vector attempts{
        drawn("the field", "<input class=red aria-label=Answer>"),
        drawn("an editable block", "<div class=red contenteditable aria-label=Answer></div>"),
        drawn("a field that lost the focus halfway",
              "<input class=red aria-label=Answer oninput='if (value.length == 8) disabled = true'>"),
        drawn("boxes of four characters",
              "<div class=red><input aria-label=Answer maxlength=4><input><input></div><script>"
              "oninput = ({target}) => target.value.length == 4 && target.nextSibling?.focus()</script>"),
        echoed("text", "<p></p>", "$('p').textContent = v"),
        echoed("a frame past the most that are read",
               "<p></p><iframe src=/frame></iframe><script>$('p').innerHTML = "
               "'<iframe style=width:9px;height:9px></iframe>'.repeat(40)</script>",
               "$('[src]').contentWindow.postMessage(v, '*')"),
        echoed("text that wraps, hidden from readers",
               "<p aria-hidden=true style='width: 90px; word-break: break-all'>", "$('p').textContent = v"),
        echoed("a letter in each element", "<p></p>",
               "$('p').replaceChildren(...[...v].map(c => Object.assign(document.createElement('b'), "
               "{textContent: c})))"),
        echoed("generated content", "<style>p::after { content: attr(data-v) }</style><p></p>", "$('p').dataset.v = v"),
        echoed("generated content that leaves its element",
               "<style>p::after { content: attr(data-v); position: absolute; top: 300px }</style><p></p>",
               "$('p').dataset.v = v"),
        echoed("another field", "<textarea cols=30></textarea>", "$('textarea').value = v"),
        echoed("text far from its parent",
               "<footer style='position:absolute;top:9000px'>End<p "
               "style='position:absolute;top:-8900px;width:900px'></p></footer>",
               "$('p').textContent = v"),
        echoed("a list's choice", "<select><option></select>", "$('option').textContent = v"),
        echoed("a drawing's text", "<svg width=900><text y=60 fill=red></text></svg>", "$('text').textContent = v"),
        echoed("a closed shadow root", "<p></p><script>root = $('p').attachShadow({mode: 'closed'})</script>",
               "root.textContent = v"),
        echoed("a turned frame of another site", "<iframe src=OTHER/frame style='rotate: 5deg'></iframe>",
               "frames[0].postMessage(v, '*')"),
    };
    for (const Attempt& attempt : attempts) {
        INFO(attempt.name);
        const Trial trial(attempt, bind_secret, [](Program&) {});
        for (const int count : red_pixels_of(trial.guarded.ran)) CHECK(count == 0);
        for (const int count : red_pixels_of(trial.control.ran)) CHECK(count > 50);
    }
}

}  // namespace browser_agent::testing
