// Node has no window to listen to, and the client's storage does so as soon as it is imported.
globalThis.addEventListener ??= () => {};

export {};
