/** Has the browser save text as a file. */
export function download(name: string, parts: string[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads it only after it has asked where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
