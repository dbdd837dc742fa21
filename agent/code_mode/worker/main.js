// Runs in a worker of the sandbox: takes the powers of a worker away, and then runs one program.
import { defineGlobals, fail, succeed } from "./globals.js";
import { connect } from "./host.js";
import { lockDown } from "./lockdown.js";
import { session } from "./tab.js";

/** Enough to find the program's line below the API's own calls. */
const STACK_FRAMES = 30;

self.onmessage = ({ data: { programUrl, ...setting } }) => {
  const scope = /** @type {any} */ (globalThis);
  const load = scope.importScripts.bind(scope);
  Object.assign(session, setting);
  Object.assign(Error, { stackTraceLimit: STACK_FRAMES });
  connect(programUrl);
  lockDown();
  defineGlobals();
  // The host wraps the program's text in a call of this.
  scope.runProgram = (/** @type {() => Promise<unknown>} */ program) => {
    delete scope.runProgram;
    program().then(succeed, fail);
  };
  load(programUrl);
};
