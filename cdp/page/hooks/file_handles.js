// Handles that behave as a picker's do, over files in memory.

/** @typedef {{ path: string[], file: File }} Entry a file, with the way to it from a folder */

/**
 * The members go into a prototype, since pages keep handles in IndexedDB, which refuses functions.
 * @param {Function} type
 * @param {object} members
 */
function handleOf(type, members) {
  const shared = {
    queryPermission: async () => "granted",
    requestPermission: async () => "granted",
    isSameEntry: async (/** @type {unknown} */ other) => other === handle,
  };
  const handle = Object.create(Object.setPrototypeOf({ ...shared, ...members }, type.prototype));
  return handle;
}

/** @param {File} file */
function download(file) {
  // The browser would add an extension for the type that it guesses.
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
}

/**
 * @param {Blob} content what it begins with
 * @param {(content: Blob) => void} onClose
 */
function writableFile(content, onClose) {
  let position = 0;
  const upTo = (/** @type {number} */ size) => [
    content.slice(0, size),
    new Uint8Array(Math.max(size - content.size, 0)),
  ];
  /** @param {any} chunk */
  function write(chunk) {
    const isCommand = !(chunk instanceof Blob) && typeof chunk?.type === "string";
    const command = isCommand ? chunk : { type: "write", data: chunk };
    position = command.position ?? position;
    if (command.type === "truncate") {
      content = new Blob(upTo(command.size));
      position = Math.min(position, command.size);
    } else if (command.type === "write") {
      const data = new Blob([command.data]);
      content = new Blob([...upTo(position), data, content.slice(position + data.size)]);
      position += data.size;
    }
  }
  const stream = new WritableStream({ write, close: () => onClose(content) });
  /** @param {unknown} chunk */
  function send(chunk) {
    const writer = stream.getWriter();
    const written = writer.write(chunk);
    writer.releaseLock();
    return written;
  }
  return Object.assign(stream, {
    write: send,
    seek: (/** @type {number} */ to) => send({ type: "seek", position: to }),
    truncate: (/** @type {number} */ size) => send({ type: "truncate", size }),
  });
}

/** @param {File} file */
export function fileHandle(file) {
  return handleOf(FileSystemFileHandle, {
    kind: "file",
    name: file.name,
    getFile: async () => file,
    createWritable: async (/** @type {any} */ options) =>
      writableFile(options?.keepExistingData ? file : new Blob(), (content) => {
        file = new File([content], file.name, { type: file.type });
        download(file);
      }),
  });
}

/**
 * @param {string} name
 * @param {Entry[]} entries
 * @returns {any}
 */
export function directoryHandle(name, entries) {
  /** @type {Map<string, any>} */
  const children = new Map();
  for (const [child, group] of Map.groupBy(entries, ({ path }) => path[0])) {
    const inner = group.map(({ path, file }) => ({ path: path.slice(1), file }));
    children.set(child, inner[0].path.length === 0 ? fileHandle(inner[0].file) : directoryHandle(child, inner));
  }
  /** @type {(kind: string, make: (child: string) => unknown) => (child: string, options: any) => Promise<unknown>} */
  const finder = (kind, make) => async (child, options) => {
    if (!children.has(child) && options?.create) children.set(child, make(child));
    if (children.get(child)?.kind === kind) return children.get(child);
    throw new DOMException(`There is no such ${kind}.`, children.has(child) ? "TypeMismatchError" : "NotFoundError");
  };
  /** @param {Iterable<unknown>} items */
  async function* inTurn(items) {
    yield* items;
  }
  return handleOf(FileSystemDirectoryHandle, {
    kind: "directory",
    name,
    entries: () => inTurn(children),
    keys: () => inTurn(children.keys()),
    values: () => inTurn(children.values()),
    [Symbol.asyncIterator]: () => inTurn(children),
    getFileHandle: finder("file", (child) => fileHandle(new File([], child))),
    getDirectoryHandle: finder("directory", (child) => directoryHandle(child, [])),
    removeEntry: async (/** @type {string} */ child) => void children.delete(child),
    async resolve(/** @type {unknown} */ wanted) {
      for (const [child, handle] of children) {
        const rest = handle === wanted ? [] : await handle.resolve?.(wanted);
        if (rest) return [child, ...rest];
      }
      return null;
    },
  });
}
