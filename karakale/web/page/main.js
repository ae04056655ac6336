// Starts the game: the menu first, then the first level's pictures, then the sounds and the music.

import { Failure, coverGame, describe, showError, showNote } from "./cover.js";
import { attach } from "./display.js";
import { Progress, fetchBytes, fetchPacks, server, stages } from "./downloads.js";
import { openFilesIn } from "./files.js";
import instantiate, { Program, Supplies } from "./karakale.js";
import { errand, query } from "./links.js";
import { supplyPicturesTo, wantedPictures } from "./pictures.js";
import { traffic } from "./sockets.js";
import { openAtFirstGesture } from "./speaker.js";
import { keepFilesOf, readFiles } from "./storage.js";

/** The smallest module that uses a vector: one function that returns one. */
const USES_SIMD = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";
/** A hidden tab gets no frames. With no messages either, as while reconnecting, this wakes it. */
const WAKE_MILLISECONDS = 1000;

function checkBrowser() {
  if (globalThis.WebAssembly?.validate(Uint8Array.from(atob(USES_SIMD), (it) => it.charCodeAt(0)))) return;
  throw new Failure(
    "This browser cannot run the game, which needs WebAssembly with SIMD. " +
      "Use a recent Chrome, Edge, Firefox or Safari, with WebAssembly switched on.",
  );
}

/** @param {Progress} progress */
async function start(progress) {
  await instantiate({ module_or_path: await fetchBytes(stages.program[0], progress) });
  const supplies = new Supplies();
  await readFiles(supplies);
  const program = new Program(supplies, server, query.get("name"));
  keepFilesOf(program);
  return program;
}

/** @param {Program} program */
function watchTab(program) {
  traffic.addEventListener("message", () => program.keepUp());
  setInterval(() => program.keepUp(), WAKE_MILLISECONDS);
  document.addEventListener("visibilitychange", () => document.hidden && program.putAway(false));
  addEventListener("pagehide", () => program.putAway(true), true);
  // A frozen tab may be discarded with no further event.
  document.addEventListener("freeze", () => program.putAway(true));
}

/**
 * A wrong link or file is no reason to withhold the game.
 * @param {() => void | Promise<void>} request
 */
async function attempt(request) {
  try {
    await request();
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    showNote(describe(error));
  }
}

async function main() {
  checkBrowser();
  openAtFirstGesture();
  const task = errand();
  const program = await start(new Progress(stages.program));
  supplyPicturesTo(program);
  const canvas = document.querySelector("canvas");
  if (!canvas) throw new Error("The game made no canvas.");
  attach(canvas, program);
  watchTab(program);
  openFilesIn(program);
  Object.assign(globalThis, { karakale: program });
  coverGame(Boolean(task));
  performance.mark("menu");

  const title = attempt(() => fetchPacks(stages.title, program));
  if (task) await attempt(() => task(program));
  coverGame(false);
  program.followPictures();
  await Promise.all([title, wantedPictures()]);
  program.followPictures();
  performance.mark("pictures");

  for (const stage of /** @type {const} */ (["sounds", "music"])) {
    await attempt(async () => {
      await fetchPacks(stages[stage], program);
      program.useSounds();
      performance.mark(stage);
    });
  }
}

addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && showError(event.error));
main().catch(showError);
