import Quill from "quill";
import "quill/dist/quill.snow.css";
import { query, report, show } from "./shared/page.js";

const quill = new Quill(show(`<div style="height: 300px"></div>`), { theme: "snow" });
quill.setText(query.get("text"));
report(() => quill.getText().split("\n").slice(0, -1));
