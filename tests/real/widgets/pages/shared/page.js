// What each widget page starts from: its container, its query, and a way to tell the server the library's state.
import "./page.css";

export const main = document.querySelector("main");
export const query = new URLSearchParams(main.dataset.query);

/** @param {() => unknown} read Gives the state, when the job is over. */
export function report(read) {
  addEventListener("report", () => {
    const request = new XMLHttpRequest();
    request.open("POST", "/report", false);
    request.send(JSON.stringify(read()));
  });
}

/**
 * Fills the container, and returns its first element.
 * @param {string} html
 */
export function show(html) {
  main.innerHTML = html;
  return main.firstElementChild;
}
