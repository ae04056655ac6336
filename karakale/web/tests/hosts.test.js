// What stands between a browser and a server: limits, other sites, a bad line and the fleet's proxy.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";

import { Tab, launch, until } from "./browser.js";
import { scratch, startServer, startStaticHost } from "./programs.js";

const browser = await launch();
after(() => browser.close());

/** @param {import("node:net").Server} server */
async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}

/** @param {string} settings */
function configFile(settings) {
  const path = join(scratch, "server.toml");
  writeFileSync(path, settings);
  return path;
}

test("a page that is turned away shows the server's reason", async (t) => {
  const site = await startStaticHost(t);
  const limited = await startServer(t, "--config", configFile("[limits]\njoins_per_minute = 1"));
  const choosy = await startServer(t, "--allow-origin", "https://example.org");
  const tab = await Tab.open(t, browser);
  await tab.page.goto(`${site}?name=Ada&connect=${limited}`);
  await tab.shows(null);
  await tab.page.goto(`${site}?connect=${limited}create`);
  assert.match((await tab.shows("disconnected")).problem, /Too many have joined from your address/);

  await tab.page.goto(`${site}?connect=${choosy}`);
  assert.match((await tab.shows("disconnected")).problem, /only from its own page/);
  await tab.page.goto(`${choosy}create?name=Ada`);
  await tab.shows("match_menu");
});

test("downloads go on from where a line broke, however often it breaks", async (t) => {
  const BYTES_PER_CONNECTION = 450_000;
  const server = new URL(await startServer(t));
  let carried = 0;
  let cuts = 0;
  const line = createServer((near) => {
    const far = connect(Number(server.port), server.hostname);
    let left = BYTES_PER_CONNECTION;
    near.on("error", () => far.destroy()).pipe(far);
    far.on("error", () => near.destroy()).on("end", () => near.end());
    far.on("data", (/** @type {Buffer} */ bytes) => {
      near.write(bytes.subarray(0, left));
      carried += Math.min(left, bytes.length);
      left -= bytes.length;
      if (left > 0) return;
      cuts++;
      far.destroy();
      // A browser throws away what it has yet to hand to the page when a download fails.
      setTimeout(() => near.end(), 200);
    });
  });
  t.after(() => line.close());
  const tab = await Tab.open(t, browser);
  await tab.page.goto(`http://127.0.0.1:${await listen(line)}/`);
  await tab.shows("title");
  t.diagnostic(`${carried} bytes and ${cuts} cuts to the menu`);
  assert.ok(cuts >= 5);
});

test("the fleet's proxy leads to a server by its path, names the player, and leads nowhere else", async (t) => {
  const bans = join(scratch, "bans.txt");
  writeFileSync(bans, "");
  const server = new URL(await startServer(t, "--trusted-proxy", "127.0.0.2", "--bans", bans));
  const spare = createServer();
  const port = await listen(spare);
  await once(spare.close(), "close");

  // As an operator would fill it in, but for the server's port, which is not one of Agones'.
  const [certificate, key] = ["proxy.pem", "proxy.key"].map((name) => join(scratch, name));
  const selfSigned = "req -x509 -newkey rsa:2048 -nodes -subj /CN=proxy".split(" ");
  execFileSync("openssl", [...selfSigned, "-out", certificate, "-keyout", key], { stdio: "ignore" });
  const site = readFileSync(join(import.meta.dirname, "../../../deploy/agones/nginx.conf"), "utf8")
    .replace("listen 443", `proxy_bind 127.0.0.2; listen 127.0.0.1:${port}`)
    .replace("/etc/ssl/play.example.org.pem", certificate)
    .replace("/etc/ssl/private/play.example.org.key", key)
    .replace(String.raw`<node>10\.0\.1\.`, String.raw`<node>127\.0\.0\.`)
    .replace("|8000", `|${server.port}`);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((it) => `${it}_temp_path ${scratch};`);
  const whole = `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${folders.join("")}\n${site} }`;
  writeFileSync(join(scratch, "nginx.conf"), whole);
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-p", scratch, "-c", "nginx.conf", "-e", "stderr"], { env, stdio: "inherit" });
  t.after(() => nginx.kill());

  const tab = await Tab.open(t, browser);
  await (await tab.page.createCDPSession()).send("Security.setIgnoreCertificateErrors", { ignore: true });
  const proxy = `https://127.0.0.1:${port}`;
  const answer = async (/** @type {string} */ path) => (await tab.page.goto(proxy + path))?.text();
  await until("the proxy", () => answer("/").catch(() => ""));
  for (const elsewhere of [`/127.0.1.1/${server.port}/health`, `/127.0.0.1/${port}/health`]) {
    assert.match(String(await answer(elsewhere)), /not a link to a room/);
  }

  const prefix = `${proxy}/127.0.0.1/${server.port}`;
  await tab.page.goto(`${prefix}/create?name=Ada`);
  const { invitation } = (await tab.shows("match_menu")).match;
  assert.ok(invitation.startsWith(`${prefix}/room/`), invitation);
  await tab.page.reload();
  assert.equal((await tab.shows(null)).match.invitation, invitation);
  // The player's address, and not the proxy's.
  writeFileSync(bans, "127.0.0.1");
  assert.match((await tab.shows("disconnected")).problem, /does not admit your address/);
});
