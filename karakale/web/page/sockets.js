// The game's network. It asks once a frame what has come.

/** A server that outruns the game by this many messages is cut off. */
const MOST_WAITING = 4096;
const CLOSE_ABNORMAL = 1006;

/** Says "message" whenever one comes, even while the tab is hidden and its timers are slowed. */
export const traffic = new EventTarget();

export const isPageSecure = () => location.protocol === "https:";

export class Socket {
  hasOpened = false;
  /** @type {number | undefined} */
  closeCode;
  closeReason = "";
  /** @type {Uint8Array[]} */
  #messages = [];
  /** @type {string | undefined} */
  #text;
  #socket;

  /** @param {string} url */
  constructor(url) {
    const socket = (this.#socket = new WebSocket(url));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => (this.hasOpened = true);
    socket.onmessage = (/** @type {MessageEvent<string | ArrayBuffer>} */ { data }) => {
      if (typeof data === "string") this.#text = data;
      else if (this.#messages.push(new Uint8Array(data)) > MOST_WAITING) this.close();
      traffic.dispatchEvent(new Event("message"));
    };
    const closed = new Promise((done) => {
      socket.onclose = ({ code, reason }) => {
        [this.closeCode, this.closeReason] = [reason ? code : CLOSE_ABNORMAL, reason];
        done(undefined);
      };
    });
    // Browsers do not freeze a hidden tab that holds a lock. Only secure pages have them.
    navigator.locks?.request("karakale-match", { mode: "shared" }, () => closed).catch(() => {});
  }

  get backlog() {
    return this.#socket.bufferedAmount;
  }

  takeText() {
    const text = this.#text;
    this.#text = undefined;
    return text;
  }

  takeMessage() {
    return this.#messages.shift();
  }

  /** @param {Uint8Array<ArrayBuffer>} message */
  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(message);
  }

  /** @param {number} [code] */
  close(code) {
    this.#socket.close(code);
  }
}

export class TextRequest {
  /** @type {number | undefined} */
  status;
  text = "";
  /** @type {string | null} Why a karakale server turned the request away. */
  refusal = null;

  /**
   * @param {string} url
   * @param {number} timeout In milliseconds.
   */
  constructor(url, timeout) {
    fetch(url, { signal: AbortSignal.timeout(timeout) })
      .then(async (response) => {
        this.text = await response.text();
        this.refusal = response.headers.get("karakale-refusal");
        this.status = response.status;
      })
      .catch(() => (this.status = 0));
  }
}
