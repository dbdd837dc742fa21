// The page that holds a program's worker and passes messages between it and the host. The program cannot reach it.

/** A worker inherits it, and so has no network. */
const POLICY = "default-src 'none'; worker-src blob:; script-src blob:";

/** What a program may send before it waits. The host reads more slowly, and the backlog would hold up later programs. */
const TURN_BYTES = 16 << 20;
const BYTES_A_MESSAGE = 1024;

let sentInTurn = 0;
/** @type {{ worker: Worker, urls: string[] } | undefined} */
let running;

/** @param {string} source */
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

document.head.append(
  Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content: POLICY }),
);

export default {
  /**
   * @param {string} run tags the messages, as some of an earlier run's may still be on their way
   * @param {string} runtime
   * @param {string} program
   * @param {number} longestMessage
   * @param {object} setting what the runtime starts with
   */
  start(run, runtime, program, longestMessage, setting) {
    const tell = (/** @type {string} */ type, body = "null") =>
      /** @type {any} */ (globalThis).tellHost(`${run} ${type} ${body}`);
    const urls = [runtime, program].map(urlOf);
    const worker = new Worker(urls[0]);
    sentInTurn = 0;
    worker.onmessage = ({ data: [type, body] }) => {
      sentInTurn += BYTES_A_MESSAGE + (body?.length ?? 0);
      if (body?.length > longestMessage) tell("oversize");
      else if (sentInTurn > TURN_BYTES) tell("flood");
      else return tell(type, body);
      worker.terminate();
    };
    worker.onerror = ({ message }) =>
      tell("failure", JSON.stringify({ message: message ?? "It could not be loaded." }));
    worker.postMessage({ ...setting, programUrl: urls[1] });
    running = { worker, urls };
  },

  /** @param {string} message */
  deliver(message) {
    sentInTurn = 0;
    running?.worker.postMessage(message);
  },

  stop() {
    running?.worker.terminate();
    running?.urls.forEach(URL.revokeObjectURL);
    running = undefined;
  },
};
