import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { basicSetup, EditorView } from "codemirror";
import { main, query, report } from "./shared/page.js";

const view = new EditorView({
  doc: query.get("text"),
  extensions: [
    basicSetup,
    query.get("language") === "python" ? python() : javascript(),
    EditorView.theme({ "&": { height: "400px", border: "1px solid" } }),
  ],
  parent: main,
});
report(() => view.state.doc.toString());
