// Escape, in real windows and by real key presses. Scripted events pass by the browser's own use of
// that key, which is what these are about.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Tab, launchWindow, until } from "./browser.js";
import { startDesktop, startServer } from "./programs.js";

/** Longer than it takes a browser to end a lock or a fullscreen that it has just given. */
const SETTLE_MILLISECONDS = 600;
/** Not a secure page, as on a home network, so that Chromium has no `keyboard.lock`. */
const PLAIN_HOST = "karakale.test";

for (const kind of /** @type {const} */ (["chrome", "firefox"])) {
  describe(`Escape in ${kind}`, () => {
    /** @param {import("node:test").TestContext} t */
    async function sitDown(t) {
      /** @type {import("puppeteer-core").Browser | undefined} */
      let browser = undefined;
      // It must close before its display does.
      t.after(() => browser?.close());
      const [xdotool, server] = await Promise.all([startDesktop(t), startServer(t, "--bots", "0")]);
      browser = await launchWindow(kind, xdotool.display, PLAIN_HOST);
      const [page] = await browser.pages();
      const tab = new Tab(page);
      // Beside the menus, where the freed pointer takes the focus to no row.
      const click = () => xdotool("mousemove", "8", "400", "click", "1");
      /**
       * Waits for a state, which must then last.
       * @param {string} what
       * @param {(status: any) => unknown} holds
       */
      const settles = async (what, holds) => {
        await tab.until(what, holds);
        await sleep(SETTLE_MILLISECONDS);
        const status = await tab.status();
        assert.ok(holds(status), `${what} did not last: ${JSON.stringify(status)}`);
        return status;
      };
      const playing = () => settles("play", (it) => it.screen === null && it.locked);
      /** Play goes on with the mouse, at once or after the click that the page asks for. */
      const resumes = async () => {
        const back = await tab.until("the mouse, or a note", (it) => it.locked || it.asksForClick);
        if (!back.locked) await sleep(1500).then(async () => (await tab.status()).locked || click());
        return playing();
      };
      return { xdotool, server, page, tab, click, settles, playing, resumes };
    }

    test("it opens and closes the menu, and the fight waits for the mouse", async (t) => {
      const { xdotool, server, page, tab, click, settles, playing, resumes } = await sitDown(t);
      const paused = () => settles("the menu", (it) => it.screen === "pause" && !it.locked);
      await page.goto(`${server.replace("127.0.0.1", PLAIN_HOST)}?level=toll_road`);
      await tab.shows(null);
      await click();
      await playing();

      // Held for long enough to repeat, both times.
      const hold = () => xdotool("keydown", "Escape", "sleep", "0.9", "keyup", "Escape");
      await hold().then(paused);
      await hold().then(resumes);

      await xdotool("key", "Escape");
      await tab.shows("pause");
      await xdotool("sleep", "0.15", "key", "Escape");
      const waiting = await tab.shows(null);
      await until(
        "the mouse, or a note",
        tab.status,
        (it) => it.locked || (assert.equal(it.tick, waiting.tick, "time passed"), it.asksForClick),
      );
      await resumes();

      await xdotool("key", "F11");
      await settles("fullscreen", (it) => it.fullscreen && it.locked);
      await xdotool("key", "Escape").then(paused);
      await sleep(1000);
      await xdotool("key", "Return");
      await resumes();
      await settles("fullscreen again", (it) => it.fullscreen && it.locked && it.screen === null);
    });

    test("it cancels the chat, and leaves fullscreen alone", async (t) => {
      const { xdotool, server, page, tab, click, settles, playing } = await sitDown(t);
      await page.goto(`${server}create?name=Ada`);
      await tab.shows("match_menu");
      await xdotool("mousemove", "8", "400", "click", "1", "key", "Escape");
      await tab.shows(null);
      await click();
      await playing();

      /** @param {string} text */
      const write = async (text) => {
        await xdotool("key", "t");
        await tab.until("the chat", (it) => !it.locked);
        await xdotool("type", text);
      };
      await write("regret");
      await xdotool("key", "Escape").then(playing);
      await write("hello");
      await xdotool("key", "Return");
      const said = await tab.until("the line", (it) => it.match.chat.includes("hello"));
      assert.doesNotMatch(said.match.chat, /regret/);
      await playing();

      await xdotool("key", "F11");
      await settles("fullscreen", (it) => it.fullscreen && it.locked);
      await xdotool("key", "Escape");
      await settles("the menu", (it) => it.screen === "match_menu" && it.fullscreen && !it.locked);
      await xdotool("key", "Escape");
      assert.ok((await playing()).fullscreen);
    });
  });
}
