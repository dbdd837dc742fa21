// The browser's extension APIs, by name.
declare const chrome: Record<string, any>;

// Names this build of the extension. `extension install` writes it at the top of the worker.
declare const extensionBuild: string;
