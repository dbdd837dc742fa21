// Renders a React page, whose state is what its components keep with `useReported`.
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { main, report } from "./page.js";

const state = {};

/**
 * Like `useState`.
 * @template Value
 * @param {string} name
 * @param {Value} initial
 */
export function useReported(name, initial) {
  const [value, setValue] = useState(initial);
  state[name] = value;
  return [value, setValue];
}

/** @param {import("react").FunctionComponent} Page */
export function render(Page) {
  createRoot(main).render(<Page />);
  report(() => state);
}
