// A terminal with a small line editor behind it. Like a shell, it asks for bracketed paste and knows `sudo`.
import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";
import { main, report } from "./shared/page.js";

const escape = "\x1b";
const [pasteStart, pasteEnd] = [`${escape}[200~`, `${escape}[201~`];
const shell = { line: "", commands: [], passwords: [], controlKeys: [] };
let asksForPassword = false;

const terminal = new Terminal();
terminal.open(main);
terminal.write(`${escape}[?2004h$ `);

/** @param {string} text */
function insert(text) {
  shell.line += text;
  if (!asksForPassword) terminal.write(text.replaceAll("\n", "\r\n"));
}

function enter() {
  (asksForPassword ? shell.passwords : shell.commands).push(shell.line);
  asksForPassword = !asksForPassword && shell.line.startsWith("sudo ");
  shell.line = "";
  terminal.write(asksForPassword ? "\r\nPassword: " : "\r\nfinished\r\n$ ");
}

terminal.onData((data) => {
  if (data.startsWith(pasteStart))
    return insert(data.slice(pasteStart.length, -pasteEnd.length).replaceAll("\r", "\n"));
  if (data.startsWith(escape)) return shell.controlKeys.push(data);
  for (const character of data) {
    if (character === "\r" || character === "\n") enter();
    else if (character < " " || character === "\x7f") shell.controlKeys.push(character);
    else insert(character);
  }
});
report(() => shell);
