// The order in which a browser reports pointer lock is up to it, so a mock document stands in here.

import assert from "node:assert/strict";
import { test } from "node:test";

import { wantPointer, watchPointer } from "../page/pointer.js";

test("the page's own release, reported after play has resumed, is not a pause", (t) => {
  const canvas = { requestPointerLock: t.mock.fn() };
  const page = Object.assign(new EventTarget(), { getElementById: () => ({}), exitPointerLock() {} });
  Object.assign(globalThis, { document: page, addEventListener() {} });
  /** @param {object | null} pointerLockElement */
  const report = (pointerLockElement) =>
    Object.assign(page, { pointerLockElement }).dispatchEvent(new Event("pointerlockchange"));
  const pause = t.mock.fn();
  watchPointer(/** @type {any} */ (canvas), pause);
  wantPointer(true);
  report(canvas);

  wantPointer(false);
  wantPointer(true);
  report(null);
  assert.equal(pause.mock.callCount(), 0);
  assert.equal(canvas.requestPointerLock.mock.callCount(), 2, "the lock is asked for again");

  report(canvas);
  report(null);
  assert.equal(pause.mock.callCount(), 1, "a lock that the browser ends pauses the game");
});
