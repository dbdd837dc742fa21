// Stands in for the pickers of the File System Access API, which the protocol can only cancel. Files come through a
// file input, and what the page writes becomes a download. No file of this machine is ever changed.
import { directoryHandle, fileHandle } from "./file_handles.js";
import { apply, wrap } from "./wrapping.js";

/**
 * @param {{ multiple?: boolean, webkitdirectory?: boolean }} kind
 * @returns {Promise<File[]>}
 */
function chooseFiles(kind) {
  const input = Object.assign(document.createElement("input"), { type: "file" }, kind);
  return new Promise((resolve, reject) => {
    const cancel = () => reject(new DOMException("The user aborted a request.", "AbortError"));
    input.onchange = () => resolve(Array.from(input.files ?? []));
    input.oncancel = cancel;
    // A chooser that was held back and got no files never says so. The listener also keeps the input alive.
    addEventListener("pointerdown", () => input.files?.length || cancel(), { capture: true, once: true });
    input.click();
  });
}

/** @param {any} options of showSaveFilePicker */
function nameToSaveAs(options) {
  const [extension = ""] = Object.values(options?.types?.[0]?.accept ?? {}).flat();
  const name = String(options?.suggestedName || "download");
  return name.includes(".") ? name : name + extension;
}

/** @type {Record<string, (options: any) => Promise<unknown>>} */
const PICKERS = {
  showOpenFilePicker: async (options) => (await chooseFiles({ multiple: Boolean(options?.multiple) })).map(fileHandle),
  showSaveFilePicker: async (options) => fileHandle(new File([], nameToSaveAs(options))),
  async showDirectoryPicker() {
    const files = await chooseFiles({ webkitdirectory: true });
    const [name] = (files[0]?.webkitRelativePath ?? "").split("/");
    return directoryHandle(
      name,
      files.map((file) => ({ path: file.webkitRelativePath.split("/").slice(1), file })),
    );
  },
};

/** @param {() => boolean} isWanted */
export function replacePickers(isWanted = () => true) {
  for (const [name, pick] of Object.entries(PICKERS))
    wrap(window, name, (original, self, args) => (isWanted() ? pick(args[0]) : apply(original, self, args)));
}

export default replacePickers;
