// Served at the end of MiniWoB++'s core.js. Makes the page play one seeded episode with no time limit, and tell the
// server, and nobody else, its instruction and its reward.

/**
 * @param {Record<string, any>} core MiniWoB++'s own object of that name.
 * @param {number} seed
 */
(core, seed) => {
  const LONGEST_TIMER_MS = 2 ** 31 - 1;
  const seedRandom = () => /** @type {any} */ (Math).seedrandom(seed);

  /**
   * Synchronous, so that the report is in before the agent can claim success and close the browser.
   * @param {string} path
   * @param {object} message
   */
  function report(path, message) {
    const request = new XMLHttpRequest();
    request.open("POST", path, false);
    request.send(JSON.stringify(message));
  }

  /** @param {string} selectors */
  function hide(selectors) {
    document.head.appendChild(document.createElement("style")).textContent = `${selectors} {display: none !important}`;
  }

  // Some pages draw random numbers while they load, before the episode.
  seedRandom();
  hide("#reward-display, #click-canvas, #sync-task-cover");
  core.countdownTimer = () => {};

  const prepare = core.startEpisode;
  core.startEpisode = () => {
    core.startEpisode = () => {};
    prepare();
    // After the rest of the page's load handler, as a click on the start cover would be.
    queueMicrotask(() => {
      core.EPISODE_MAX_TIME = LONGEST_TIMER_MS;
      seedRandom();
      core.startEpisodeReal();
      // Some pages also return the instruction's parsed fields, which would give the answer away.
      const instruction = core.getUtterance();
      report("/episode/start", { instruction: instruction.utterance ?? instruction });
    });
  };

  core.endEpisode = (/** @type {number} */ rawReward) => {
    core.endEpisode = () => {};
    Object.assign(window, { WOB_DONE_GLOBAL: true });
    report("/episode/end", { reward: rawReward });
    // The same words for any reward. Without them a finished page would look like one that ignores clicks.
    hide("body > :not(#episode-ended)");
    const notice = Object.assign(document.createElement("p"), { id: "episode-ended" });
    notice.style.background = "white";
    document.body.appendChild(notice).textContent = "The episode has ended.";
  };
};
