// Times the browser's 720p frame beside the native one, and counts the frames of real play.
// KARAKALE_PROGRAMS must name a release build.

import { Tab, launch } from "./browser.js";
import { native, startServer } from "./programs.js";

const [WIDTH, HEIGHT] = [1280, 720];
const FRAMES = Number(process.argv[2] ?? 3600);
const PLAY_SECONDS = 4;

/** @type {(() => unknown)[]} */
const cleanups = [];
const scope = { after: cleanups.unshift.bind(cleanups) };
const browser = await launch();
scope.after(() => browser.close());

/** @param {any} figures */
const report = ({ simd, frame_ms }) => console.log(`${simd}: ${JSON.stringify(frame_ms)} ms`);

try {
  const walk = ["bench", "--size", `${WIDTH}x${HEIGHT}`, "--threads", "1", "--frames", `${FRAMES}`];
  const fastest = await native(...walk);
  report(fastest);
  if (fastest.simd === "avx512") report(await native(...walk, "--simd", "avx2"));

  const tab = await Tab.open(scope, browser);
  const { page } = tab;
  await page.setViewport({ width: WIDTH, height: HEIGHT });
  await page.goto(`${await startServer(scope)}?level=${fastest.level}`);
  await tab.hasLoaded("music");
  const marks = await page.evaluate(() => performance.getEntriesByType("mark").map((it) => it.toJSON()));
  console.log(marks.map(({ name, startTime }) => `${name} at ${Math.round(startTime)} ms`).join(", "));

  await page.keyboard.down("ArrowLeft");
  await tab.frames(60);
  const frames = await page.evaluate(async (seconds) => {
    let count = 0;
    const end = (await new Promise(requestAnimationFrame)) + 1000 * seconds;
    while ((await new Promise(requestAnimationFrame)) <= end) count++;
    return count;
  }, PLAY_SECONDS);
  console.log(`play: ${frames / PLAY_SECONDS} frames a second`);

  await page.waitForFunction(() => karakale.wantAllPictures());
  const figures = await page.evaluate(
    (it) => JSON.parse(karakale.bench(null, it.WIDTH, it.HEIGHT, it.FRAMES, null)),
    { WIDTH, HEIGHT, FRAMES },
  );
  report(figures);
  console.log(`${(figures.frame_ms.mean / fastest.frame_ms.mean).toFixed(2)} times the native frame`);
} finally {
  for (const cleanup of cleanups) await cleanup();
}
