// Saves and replays that the player downloads, picks or drops on the page.

import { describe, showNote } from "./cover.js";

/** The game's own limit. It is handed one byte more, so that it can tell a file that is too large. */
const MOST_BYTES = 64 << 20;
/** Time enough for the browser to ask where a download should go. */
const DOWNLOAD_MILLISECONDS = 600_000;

const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".sav,.replay" });

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

export function pickFile() {
  // So that the same file can be picked twice.
  picker.value = "";
  picker.click();
}

/** @param {import("./karakale.js").Program} program */
export function openFilesIn(program) {
  /** @param {File | undefined} file */
  const open = (file) =>
    file
      ?.slice(0, MOST_BYTES + 1)
      .arrayBuffer()
      .then(
        (bytes) => program.openFile(file.name, new Uint8Array(bytes)),
        (error) => showNote(`Cannot read ${file.name}: ${describe(error)}`),
      );
  picker.addEventListener("change", () => open(picker.files?.[0]));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void open(event.dataTransfer?.files[0]);
  });
}
