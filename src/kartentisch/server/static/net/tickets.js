/** This browser's tokens, one for each table, and the addresses of the page's screens. */

import { recall, remember } from "../kit/store.js";

/** @typedef {{code: string, token: string, tv: boolean}} Ticket */

/** The latest first. */
export const tickets = () => recall("tickets", /** @type {Ticket[]} */ ([]));

/** @type {(code: string, tv: boolean) => Ticket | undefined} */
export const ticketFor = (code, tv) => tickets().find((it) => it.code === code && it.tv === tv);

/** @param {Ticket} ticket */
export function keep({ code, token, tv }) {
  const others = tickets().filter((it) => it.code !== code || it.tv !== tv);
  remember("tickets", [{ code, token, tv }, ...others]);
}

/** @param {Ticket} ticket */
export function forget({ token }) {
  const others = tickets().filter((it) => it.token !== token);
  remember("tickets", others);
}

/** @param {{code: string, tv?: boolean}} table */
export const addressOf = ({ code, tv }) => `#t=${code}${tv ? "&tv" : ""}`;
