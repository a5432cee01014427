/** A table's socket. It reconnects by itself, and resends what has not been answered. */

/** @import {Command, Done, Refused, State} from "./protocol.js" */

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} state
 * @property {(online: boolean) => void} online
 * @property {(nudge: {person: number, by: number}) => void} nudged
 * @property {(refused: Refused, final: boolean) => void} refused One that answers no command.
 */

const PROTOCOL = 1;
const QUIET_MS = 10_000;
const PATIENCE_MS = 5000;
const RETRY_MS = [200, 500, 1000, 2000, 4000];

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {text: string, answer: (message: Done | Refused) => void}>} */
  #unanswered = new Map();
  #greeted = false;
  #failures = 0;
  /** The one thing that is due next: a ping, giving up on the socket, or another try. */
  #timer = 0;
  #closing = new AbortController();
  #hello;
  #listener;

  /**
   * @param {{code: string, token: string}} ticket
   * @param {Listener} listener
   */
  constructor({ code, token }, listener) {
    this.#hello = JSON.stringify({ type: "hello", protocol: PROTOCOL, code, token });
    this.#listener = listener;
    const { signal } = this.#closing;
    // A phone that has slept or changed network holds a socket that only looks open.
    const check = () => (this.#greeted ? this.#ping() : this.#open());
    addEventListener("online", check, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
    addEventListener("offline", () => this.#lose(), { signal });
    this.#open();
  }

  /**
   * Resolves with the answer, however many sockets that takes.
   * @param {Command} command
   * @returns {Promise<Done | Refused>}
   */
  send(command) {
    const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
    const text = JSON.stringify({ ...command, id });
    if (this.#greeted) {
      this.#socket?.send(text);
      if (!this.#unanswered.size) this.#after(PATIENCE_MS, () => this.#ping());
    }
    return new Promise((answer) => this.#unanswered.set(id, { text, answer }));
  }

  close() {
    this.#closing.abort();
    this.#drop();
  }

  #open() {
    this.#drop();
    const socket = new WebSocket(new URL("api/socket", location.href).href.replace("http", "ws"));
    socket.onopen = () => socket.send(this.#hello);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#after(QUIET_MS, () => this.#lose());
  }

  /** @param {any} message */
  #receive(message) {
    this.#after(QUIET_MS, () => this.#ping());
    const command = this.#unanswered.get(message.id);
    if (message.type === "state") {
      this.#listener.state(message);
      if (!this.#greeted) this.#resume();
    } else if (message.type === "nudged") this.#listener.nudged(message);
    else if (message.final) {
      this.close();
      this.#listener.refused(message, true);
    } else if (command) {
      this.#unanswered.delete(message.id);
      command.answer(message);
    } else if (message.type === "refused") this.#listener.refused(message, false);
  }

  #resume() {
    this.#greeted = true;
    this.#failures = 0;
    this.#listener.online(true);
    for (const { text } of this.#unanswered.values()) this.#socket?.send(text);
  }

  #ping() {
    this.#socket?.send('{"type":"ping"}');
    this.#after(PATIENCE_MS, () => this.#lose());
  }

  #lose() {
    this.#drop();
    this.#listener.online(false);
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // Spread out, so that a restarted server does not meet every page at once.
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#open());
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#greeted = false;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
