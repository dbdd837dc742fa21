// Every option, once. options.h makes a member of each row, and option_table.cpp its flag, variable and help.
//
//   OPTION(type, member, default, name, form, help[, flag])   a member of Options
//   PART(member.part, name, form, help[, flag])               a part of a member that is declared elsewhere
//
// The forms are the functions of Field, in option_table.cpp. Options are read in this order.

GROUP("Run");
OPTION(std::string, name, {}, "name", text("TEXT"),
       "A label for the run in its folder's name, its result and `usage`.");
OPTION(std::string, start_url, {}, "startUrl", text("URL"), "The page to start on.");
OPTION(bool, directly_open_url, true, "directlyOpenUrl", on_off(), "Without `startUrl`, start on the URL in the task.");
OPTION(Json, initial_actions, {}, "initialActions", value("JSON|FILE", read_items),
       "Actions to run before the first model call.");
OPTION(int, max_steps, 50, "maxSteps", integer(1, 100'000), "The most model decisions.");
OPTION(int, max_actions_per_step, 8, "maxActionsPerStep", integer(1, 100), "The most actions run from one reply.");
OPTION(int, max_failures, 3, "maxFailures", integer(1, 100'000),
       "The most steps in a row with an unusable reply or a failed action.");
OPTION(int, max_repeats, 3, "maxRepeats", integer(1, 100'000),
       "The most times the same actions may run on an unchanged page.");
OPTION(Duration, timeout, 1800s, "timeout", value("SECONDS", read_seconds, "1800"), "The limit for the whole run.");
OPTION(Duration, wait_after_action, 0ms, "waitAfterAction", value("auto|MS", read_extra_wait, "auto"),
       "`auto` waits for what an action started. A number adds that many milliseconds.");
OPTION(bool, confirm, false, "confirm", on_off(), "Ask on the terminal before each step that changes something.");
OPTION(bool, allow_evaluate, false, "allowEvaluate", on_off(), "Let the model run JavaScript in the page.");
OPTION(bool, allow_programs, true, "allowPrograms", on_off(),
       "Let the model act with programs, which run in a sandbox.");
OPTION(std::vector<std::string>, files, {}, "files", list("PATH"), "Files or folders that the model may read.", "file");
OPTION(std::vector<std::string>, uploads, {}, "uploads", list("PATH"), "Files or folders that the model may upload.",
       "upload");
OPTION(std::vector<ToolOption>, tools, {}, "tools", value("JSON|FILE", read_tools),
       "Commands that the model may call.");

GROUP("Model");
OPTION(std::string, model, {}, "model", text("PROVIDER/MODEL"),
       "The model. Without it: the provider whose key is in the environment, else Ollama, else a local model.");
OPTION(std::string, base_url, {}, "baseUrl", text("URL"), "The API's address, for the provider of `model` only.");
OPTION(std::string, api_key, {}, "apiKey", text("KEY").confidential(),
       "The API key, for the provider of `model` only.");
OPTION(std::string, fallback_model, {}, "fallbackModel", text("PROVIDER/MODEL"),
       "Takes over when `model` stays unavailable.");
OPTION(std::string, page_extraction_model, {}, "pageExtractionLLM", text("PROVIDER/MODEL"),
       "Serves the `extract` action in place of `model`.");
OPTION(std::string, reasoning_effort, {}, "reasoningEffort", text("LEVEL"),
       "How much the model reasons, in its maker's words, such as low or high.");
OPTION(Coordinates, coordinates, Coordinates::Auto, "coordinates", choice({"auto", "pixels", "thousandths"}),
       "How the model gives points. `auto` goes by its name.");
OPTION(std::optional<Duration>, model_timeout, {}, "modelTimeout", value("SECONDS", read_seconds, "120"),
       "The limit for one model call. A local model gets longer.");
OPTION(std::optional<std::int64_t>, max_tokens, {}, "maxTokens", integer(1, 1'000'000'000'000),
       "A budget of input and output tokens.");
OPTION(std::optional<double>, max_cost, {}, "maxCost", number("USD", 0, 1'000'000),
       "A budget in US dollars. Needs a known price.");
OPTION(Json, prices, {}, "prices", value("JSON|FILE", read_object),
       "Prices in US dollars per million tokens, by model. They override the built-in ones.");

GROUP("Prompt");
OPTION(std::string, instructions, {}, "instructions", text("TEXT"), "Appended to the system prompt.");
OPTION(std::string, extend_system_message, {}, "extendSystemMessage", text("TEXT"), "Appended after `instructions`.");
OPTION(std::string, override_system_message, {}, "overrideSystemMessage", text("TEXT"),
       "Replaces the system prompt. The reply format is still appended.");
OPTION(bool, use_dom, true, "useDOM", on_off(), "Show the page's text and controls.");
OPTION(VisionMode, use_vision, VisionMode::Auto, "useVision", choice({"auto", "true", "false"}).as_switch(),
       "Show a screenshot. `auto` does on the first step, without `useDOM`, after `screenshot`, a failure, or "
       "input whose effect the text may not show, and where the view is mostly canvas or image.");
OPTION(bool, highlight, false, "highlight", on_off(), "Draw each control's box and index on screenshots.");
OPTION(bool, use_thinking, true, "useThinking", on_off(),
       "Leave reasoning to the provider's own setting. Off asks for the least that the model allows.");
OPTION(int, history_window, 6, "historyWindow", integer(0, 1000), "Earlier steps that the model sees in detail.");
OPTION(Json, output_schema, {}, "outputSchema", value("JSON|FILE", read_object),
       "A JSON Schema that the result must satisfy.");

GROUP("Secrets and domains");
OPTION(std::vector<Credential>, credentials, {}, "credentials", value("JSON|FILE", read_credentials),
       "Secrets that the model may type as {{name}} but never sees, each with its source and domains.");
PART(credentials, "secret", change("NAME=SOURCE[@DOMAIN,...]", add_secret_references).repeated(),
     "Adds a secret to `credentials`. The source is `env:VARIABLE` or `vault`.");
OPTION(std::string, env_file, {}, "envFile", text("FILE"), "A dotenv file with variables that the environment lacks.");
OPTION(std::string, vault_file, {}, "vaultFile", text("FILE"),
       "The encrypted vault, if not vault.json in the configuration folder.");
PART(domain_rules.allowed, "allowedDomains", value("DOMAIN,...", read_domains).repeated(),
     "The only sites that tabs and frames may load, such as example.com or `*.example.com`.");
PART(domain_rules.prohibited, "prohibitedDomains", value("DOMAIN,...", read_domains).repeated(),
     "Sites that get no request of any kind, even if allowed.");
PART(domain_rules.restrict_requests, "restrictRequests", on_off(),
     "Hold scripts, images, workers and WebSockets to `allowedDomains` too.");

GROUP("Browser");
OPTION(BackendKind, backend, BackendKind::Auto, "backend", choice(backend_names()),
       "Which browser does the work. No other steps in for it. `auto` goes by `cdpUrl` and `headless`.");
OPTION(bool, headless, true, "headless", on_off(), "Run without a window.");
OPTION(Size, viewport, (Size{1280, 720}), "viewport", value("WIDTHxHEIGHT", read_viewport, "1280x720"),
       "The page's size in CSS pixels, from 320x320 to 3840x2160.");
OPTION(std::string, browser_path, {}, "browserPath", text("PATH"), "Chromium or Chrome, if not the one on PATH.");
OPTION(std::vector<std::string>, browser_args, {}, "browserArgs", list("ARGUMENT"),
       "Further arguments for the browser.");

// `stealth` comes after `browserArgs`, which it adds to. The rest of its group are its keys, and win over them.
GROUP("Identity");
PART(identity.stealth, "stealth", change("", read_stealth, "false").as_switch().confidential(),
     "Look like a browser that a person uses. In a file, also an object of the next seven options and `args`.");
PART(identity.user_agent, "userAgent", value("TEXT", read_user_agent), "The user agent. The client hints follow it.");
PART(identity.locale, "locale", value("TAG", read_locale), "The language and formats, such as de-DE.");
PART(identity.timezone, "timezone", value("ZONE", read_time_zone), "The time zone, such as Europe/Berlin.");
PART(identity.geolocation, "geolocation", value("LATITUDE,LONGITUDE", read_geolocation),
     "The position that pages get, without a prompt.");
PART(identity.device_scale_factor, "deviceScaleFactor", number("N", 0.5, 4),
     "Device pixels to a CSS pixel, from 0.5 to 4. Pictures keep the viewport's size.");
PART(identity.proxy, "proxy", value("URL|JSON", read_proxy).confidential(),
     "An HTTP or SOCKS proxy for the browser. A flag may not hold its password.");
PART(identity.ignore_https_errors, "ignoreHTTPSErrors", on_off(),
     "Accept any certificate, which lets anyone on the way read and change pages.");

GROUP("Logins");
OPTION(std::string, storage_state, {}, "storageState", text("FILE"),
       "Start signed in: a storage state of this program or Playwright, cookies.txt, or a cookie editor's JSON.");
OPTION(std::string, save_storage_state, {}, "saveStorageState", text("FILE"),
       "Save what the run changed in the cookies and the sites' storage, however it ends.");
OPTION(bool, keep_login, true, "keepLogin", on_off(),
       "Keep the run's login for a day, outside its folder, so that `resume` is still signed in.");
OPTION(std::string, user_data_dir, {}, "userDataDir", text("PATH"),
       "A folder that keeps the browser's whole profile from run to run.");
OPTION(std::string, cdp_url, {}, "cdpUrl", value("URL|auto", read_cdp_url).confidential(),
       "Work in a browser that is already running. `auto` finds one on this machine.");
OPTION(std::vector<std::string>, cdp_headers, {}, "cdpHeaders",
       value("'NAME: VALUE'", read_headers).repeated().confidential(),
       "Headers for `cdpUrl`, such as a hosted browser's key.", "cdp-header");
OPTION(Json, http_credentials, {}, "httpCredentials", value("JSON|FILE", read_http_credentials),
       "User names and secrets for sites that ask with HTTP authentication.");

GROUP("Human-like input");
OPTION(std::optional<HumanManner>, humanize, {}, "humanize", value("", read_manner, "false").as_switch(),
       "Move, scroll and type at a person's pace. Also takes JSON with `typingDelay`, `clickJitter`, "
       "`actionDelay` and `mouseMovement`.");
OPTION(std::optional<std::uint32_t>, seed, {}, "seed", integer(0, UINT32_MAX),
       "Makes `humanize` repeat its paths and pauses.");

GROUP("Output");
OPTION(std::string, output_dir, "./browser-runs", "outputDir", text("PATH"), "Each run gets a folder in here.");
OPTION(bool, save_screenshots, true, "saveScreenshots", on_off(), "Keep each step's screenshot, sent or not.");
OPTION(bool, report, false, "report", on_off(), "Also write the run as one page, report.html, into its folder.");
OPTION(std::string, events, {}, "events", text("FILE"), "A further file to append the run's events to.");
OPTION(LogLevel, log_level, LogLevel::Info, "logLevel", choice({"debug", "info", "warn", "error", "silent"}),
       "How much goes to stderr.");
OPTION(bool, json, false, "json", on_off(), "Print the result as JSON.");

GROUP("Video");
PART(video.folder, "recordVideo", value("", read_video_folder, "false").as_switch(),
     "Film the run as WebM, into ./browser-videos. `--record-video=FOLDER` or `{\"dir\": FOLDER}` names "
     "another folder.");
PART(video.skips_model_waits, "cutModelWaits", on_off(),
     "In the video, shorten each wait for the model to 1.2 seconds.");
PART(video.plain, "plainVideo", on_off(),
     "Film the page alone and in real time: no pointer, ripples, captions or cuts.");
