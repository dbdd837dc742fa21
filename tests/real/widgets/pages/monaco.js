import { editor } from "monaco-editor/editor.js";
import "monaco-editor/features/register.all.js";
import "monaco-editor/languages/definitions/javascript/register.js";
import "monaco-editor/languages/definitions/python/register.js";
import { query, report, show } from "./shared/page.js";

self.MonacoEnvironment = { getWorker: () => new Worker("monaco.worker.js", { type: "module" }) };

const code = editor.create(show(`<div style="height: 400px; border: 1px solid"></div>`), {
  value: query.get("text"),
  language: query.get("language"),
  // Older releases, which many applications embed, take input through a hidden textarea.
  editContext: !query.has("textarea"),
});
report(() => code.getValue());
