/** Signals that still stand, as little bubbles on the pile, the task or the seat they are about. */

import { el, fill, icon, mark, picture } from "../../board/dom.js";
import { at, numeral } from "../../board/ink.js";
import { blanks } from "../../board/narration.js";
import { COLOURS, symbol } from "./art.js";

/** @typedef {{seat: number, move: string}} Signal */

/** @type {Record<string, import("../../board/ink.js").Pictogram>} */
export const SIGNS = { want: "lay", leave: "stop", go: "flag", can: "tick", have: "talk" };

/**
 * @param {string} says
 * @param {string} about
 * @returns {[string, Record<string, string>]} The key after `move.`, and its values.
 */
export function sentenceOf(says, about) {
  if (says !== "have")
    return [`say.${says}`, /^\d$/.test(about) ? { pile: about } : { task: about }];
  return about in COLOURS
    ? ["say.have.colour", { colour: about }]
    : ["say.have.value", { value: about }];
}

/** @param {string} held A colour or a value. */
const heldPicture = (held) =>
  picture(
    "64 64",
    held in COLOURS
      ? at(32, 32, 1, symbol(held, COLOURS[held].paint))
      : numeral(held, 32, 32, 56, "#22346b"),
    "kt-icon",
  );

export class Bubbles {
  el = el("span", "tt-bubbles");

  /**
   * @param {import("./felt.js").Party} felt
   * @param {(says: string, about: string, seat: number) => boolean} belongs
   * @returns {string} What they say, for a label.
   */
  show({ t, scene }, belongs) {
    const standing = scene.screen.signals.flatMap(({ seat, move }) => {
      const [, says, about] = move.split(" ");
      return belongs(says, about, seat) ? [{ seat, says, about }] : [];
    });
    fill(this.el, standing, () =>
      standing.map(({ seat, says, about }) =>
        mark(
          el(
            "span",
            "tt-bubble",
            ...(says === "have"
              ? [heldPicture(about)]
              : [scene.seats[seat].avatar(), icon(SIGNS[says])]),
          ),
          { "data-says": says },
        ),
      ),
    );
    return standing
      .map(({ seat, says, about }) => {
        const [key, values] = sentenceOf(says, about);
        return t(
          values.task ? `bubble.${says}` : `move.${key}`,
          blanks(t, { seat, ...values }, scene.seats),
        );
      })
      .join(" ");
  }
}
