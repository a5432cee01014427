/** This browser's tokens, one for each table, and the addresses of the page's screens. */

import { recall, remember } from "../ui/storage.ts";

export interface Ticket {
  code: string;
  token: string;
  tv: boolean;
}

/** The latest first. */
export const tickets = () => recall<Ticket[]>("tickets", []);

export const ticketFor = (code: string, tv: boolean) =>
  tickets().find((it) => it.code === code && it.tv === tv);

export function keep({ code, token, tv }: Ticket) {
  const others = tickets().filter((it) => it.code !== code || it.tv !== tv);
  remember("tickets", [{ code, token, tv }, ...others]);
}

export function forget({ token }: Ticket) {
  const others = tickets().filter((it) => it.token !== token);
  remember("tickets", others);
}

export const addressOf = ({ code, tv }: { code: string; tv?: boolean }) =>
  `#t=${code}${tv ? "&tv" : ""}`;
