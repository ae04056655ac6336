// Staying in a match through reloads, closed tabs and lost lines, and what the address bar shows.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";

import { Tab, launch, until } from "./browser.js";
import { scratch, startServer, startStaticHost } from "./programs.js";

const browser = await launch();
after(() => browser.close());

/**
 * A server whose only arena is a passage with two spawns that face each other.
 * @param {import("./programs.js").Scope} scope
 */
function startDuel(scope) {
  const legend = { "@": { start: true, spawn: true, facing: "east" }, w: { spawn: true, facing: "west" } };
  writeFileSync(join(scratch, "duel.txt"), "#######\n#@...w#\n#######");
  writeFileSync(join(scratch, "duel.json"), JSON.stringify({ map: "duel.txt", legend }));
  return startServer(scope, "--bots", "0", "--level", join(scratch, "duel.json"));
}

/**
 * A line to a server that can go dead without either end being told.
 * @param {import("./programs.js").Scope} scope
 * @param {string} server
 */
async function startLine(scope, server) {
  /** @type {import("node:net").Socket[]} */
  const ends = [];
  const line = createServer((near) => {
    const far = connect(Number(new URL(server).port), "127.0.0.1");
    ends.push(near, far);
    near.on("error", () => {}).pipe(far.on("error", () => {})).pipe(near);
  });
  await once(line.listen(0, "127.0.0.1"), "listening");
  scope.after(() => {
    line.close();
    ends.forEach((end) => end.destroy());
  });
  /** The connections that are open stop carrying anything. Gives a way to close them later. */
  const stall = () => {
    const dead = ends.map((end) => end.unpipe());
    return () => dead.forEach((end) => end.destroy());
  };
  const { port } = /** @type {import("node:net").AddressInfo} */ (line.address());
  return { url: `http://127.0.0.1:${port}/`, stall };
}

/** @param {any} status */
const scores = (status) => status.match?.scores.map((/** @type {any} */ it) => `${it.name} ${it.kills}`).join();

/** @param {Tab} tab */
const addressBar = (tab) => tab.page.evaluate(() => location.href);

/**
 * Waits until the tab is in the match as Ada, who is its host and has made a kill.
 * @param {Tab} tab
 */
async function isAdaAgain(tab) {
  const back = await tab.until("the match", (it) => it.screen !== "connecting" && !it.cover && it.match?.scores.length >= 2);
  assert.deepEqual([scores(back), back.match.eyes, back.match.host], ["Ada 1,Bo 0", "Ada", true]);
}

test("name, score and the host's role outlast a reload, a closed tab and a dead line", async (t) => {
  const line = await startLine(t, await startDuel(t));
  const bo = await Tab.open(t, browser);
  let ada = await Tab.open(t, browser);
  await ada.page.goto(`${line.url}create?name=Ada`);
  const { invitation } = (await ada.shows("match_menu")).match;

  await bo.page.goto(invitation);
  await bo.shows("name");
  assert.equal(await addressBar(bo), invitation);
  await bo.page.keyboard.type("Bo\n", { delay: 50 });
  await bo.shows(null);

  await ada.press("Enter");
  await ada.page.keyboard.down("ControlLeft");
  await ada.until("a kill", (status) => scores(status) === "Ada 1,Bo 0");
  await ada.page.keyboard.up("ControlLeft");

  ada.page.on("dialog", (dialog) => dialog.accept());
  await ada.page.reload();
  await isAdaAgain(ada);

  const context = ada.page.browserContext();
  await ada.page.goto("about:blank");
  ada = new Tab(await context.newPage());
  await ada.page.goto(invitation);
  await isAdaAgain(ada);

  await ada.hasLoaded("music");
  const closeDeadConnections = line.stall();
  await ada.shows("connecting");
  assert.equal(await addressBar(ada), invitation);
  await isAdaAgain(ada);
  closeDeadConnections();

  // A second tab is a second player, and is not asked for a name again.
  const second = new Tab(await context.newPage());
  await second.page.goto(invitation);
  assert.equal((await second.shows(null)).match.eyes, "Ada 2");
  assert.equal((await ada.status()).match.host, true);
});

test("the address bar leads back to the same match, until the player leaves it", async (t) => {
  const [site, server] = [await startStaticHost(t), await startServer(t, "--bots", "2")];
  const tab = await Tab.open(t, browser);
  tab.page.on("dialog", (dialog) => dialog.accept());
  await tab.page.goto(`${site}?connect=${server}create&spectate&name=Ada`);
  const { invitation } = (await tab.shows("match_menu")).match;
  assert.equal(await addressBar(tab), `${site}?connect=${invitation}&spectate`);
  await tab.page.reload();
  const { match } = await tab.shows(null);
  assert.deepEqual([match.invitation, match.spectating, match.host], [invitation, true, true]);

  await tab.page.evaluate(() => karakale.pause());
  await tab.frames();
  await tab.press("ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Enter");
  await until("the link to a seat", () => addressBar(tab), (link) => link === `${site}?connect=${invitation}`);

  await tab.page.evaluate(() => karakale.pause());
  await tab.frames();
  await tab.press("ArrowUp", "Enter");
  await tab.until("the question", (status) => status.question);
  await tab.press("ArrowDown", "Enter");
  await tab.shows("join");
  assert.equal(await addressBar(tab), site);
  // The code is filled in, so Enter leads back.
  await tab.press("Enter");
  assert.equal((await tab.shows(null)).match.invitation, invitation);

  await tab.page.goto(`${server}room/22222?spectate&name=Ada`);
  await tab.shows("disconnected");
  await until("the link", () => addressBar(tab), (link) => link === `${server}room/22222?spectate`);
});
