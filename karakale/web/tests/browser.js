// Browsers, and a player's hands on them.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

const PATIENCE_MILLISECONDS = 60_000;

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-component-update",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/**
 * @param {string} variable May hold the program's path.
 * @param {string[]} names
 */
function findProgram(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`Install ${names[0]}, or set ${variable} to its path.`);
  return path;
}

/**
 * A browser with a real window, on a display of `startDesktop`.
 * @param {"chrome" | "firefox"} kind
 * @param {string} display
 * @param {string} localName A host's name that is to stand for the loopback address.
 */
export function launchWindow(kind, display, localName) {
  const chromium = () => ({
    executablePath: findProgram("CHROMIUM", "chromium"),
    args: [...CHROMIUM_FLAGS, "--start-maximized", `--host-resolver-rules=MAP ${localName} 127.0.0.1`],
  });
  const firefox = () => ({
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    extraPrefsFirefox: {
      "network.dns.localDomains": localName,
      // Puppeteer's own setting gives every window the focus, and lets no real key through.
      "focusmanager.testmode": false,
      // On this small display Firefox sometimes asks X for a pointer barrier that it refuses, and exits.
      "dom.pointer-lock.native-lock.enabled": false,
    },
  });
  return puppeteer.launch({
    ...(kind === "chrome" ? chromium() : firefox()),
    browser: kind,
    headless: false,
    defaultViewport: null,
    timeout: PATIENCE_MILLISECONDS,
    env: { ...process.env, DISPLAY: display, WAYLAND_DISPLAY: undefined },
  });
}

/** Chromium, with no window. */
export function launch() {
  return puppeteer.launch({
    executablePath: findProgram("CHROMIUM", "chromium"),
    defaultViewport: { width: 640, height: 360 },
    timeout: PATIENCE_MILLISECONDS,
    args: CHROMIUM_FLAGS,
    // A hidden tab must be slowed as a player's is.
    ignoreDefaultArgs: [
      "--disable-background-timer-throttling",
      "--disable-backgrounding-occluded-windows",
      "--disable-renderer-backgrounding",
    ],
  });
}

/**
 * Gives the first value that passes the test.
 * @template T
 * @param {string} what
 * @param {() => Promise<T>} read
 * @param {(value: T) => unknown} test
 */
export async function until(what, read, test = Boolean) {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; ; await sleep(30)) {
    const value = await read();
    if (test(value)) return value;
    if (Date.now() > deadline) throw new Error(`waited in vain for ${what}: ${JSON.stringify(value)}`);
  }
}

export class Tab {
  /** @param {import("puppeteer-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * With nothing stored. An error that the page does not catch fails the test.
   * @param {import("./programs.js").Scope} scope
   * @param {import("puppeteer-core").Browser} browser
   */
  static async open(scope, browser) {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    /** @type {unknown[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    scope.after(async () => {
      await context.close();
      if (errors.length > 0) throw errors[0];
    });
    return new Tab(page);
  }

  /** The game's trace line, with what the page shows over it. */
  status = () =>
    this.page.evaluate(() => {
      /** @param {string} id */
      const shown = (id) => (document.getElementById(id)?.hidden ? "" : document.getElementById(id)?.innerText);
      const line = globalThis.karakale ? JSON.parse(karakale.trace()) : {};
      const [locked, fullscreen] = [document.pointerLockElement, document.fullscreenElement].map(Boolean);
      const asksForClick = Boolean(shown("click"));
      return { ...line, cover: shown("cover"), note: shown("note"), asksForClick, locked, fullscreen };
    });

  /**
   * @param {string} what
   * @param {(status: any) => unknown} test
   */
  until(what, test) {
    return until(what, this.status, test);
  }

  /** @param {string | null} screen null for play. */
  shows(screen) {
    return this.until(screen ?? "play", (status) => status.screen === screen && !status.cover);
  }

  /** @param {string} stage */
  hasLoaded(stage) {
    return until(stage, () => this.page.evaluate((name) => performance.getEntriesByName(name).length, stage));
  }

  async frames(count = 3) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** @param {import("puppeteer-core").KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }
}
