// Plays what the game's mixer makes, as short buffers end to end. An audio worklet would need a
// secure page, and a server on a home network has none.

/** The same as in speaker.rs. */
const RATE = 48_000;
/** How far ahead sound is mixed, in frames: enough to outlast a slow frame of the game. */
const LEAD = 0.07 * RATE;
/** After a gap, time for the browser to take the first buffer. */
const RESTART = 0.02 * RATE;
const SHORTEST = 256;

/** @type {AudioContext | undefined} */
let context;
/** The frame at which the next buffer starts. */
let next = 0;

/** A browser keeps a page silent until it has been clicked or typed on. */
export function openAtFirstGesture() {
  const open = () => {
    if (!globalThis.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
    context ??= new AudioContext({ sampleRate: RATE, latencyHint: "interactive" });
    if (context.state !== "running") context.resume().catch(() => {});
  };
  for (const gesture of ["keydown", "pointerdown", "pointerup"]) addEventListener(gesture, open, true);
}

export const isAudible = () => context?.state === "running" && !document.hidden;

export function framesWanted() {
  if (!context || !isAudible()) return 0;
  const now = Math.ceil(context.currentTime * RATE);
  if (next <= now) next = now + RESTART;
  const wanted = Math.floor(now + LEAD - next);
  return wanted < SHORTEST ? 0 : wanted;
}

/** @param {Float32Array} samples Left and right in turn. */
export function playFrames(samples) {
  if (!context) return;
  const buffer = context.createBuffer(2, samples.length / 2, RATE);
  for (const ear of [0, 1]) {
    const channel = buffer.getChannelData(ear);
    for (let frame = 0; frame < channel.length; frame++) channel[frame] = samples[2 * frame + ear];
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(next / RATE);
  next += buffer.length;
}
