import ace from "ace-builds";
import "ace-builds/src-noconflict/mode-javascript";
import "ace-builds/src-noconflict/mode-python";
import { query, report, show } from "./shared/page.js";

const editor = ace.edit(show(`<div style="height: 400px"></div>`), {
  value: query.get("text"),
  mode: `ace/mode/${query.get("language")}`,
  useWorker: false,
});
report(() => editor.getValue());
