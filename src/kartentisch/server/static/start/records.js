/** Opening a record file: by dropping it anywhere on the page, or by picking it. */

import { h } from "../kit/dom.js";
import { notice } from "../kit/voice.js";
import { t } from "../kit/words.js";

/** @import {Info} from "../net/protocol.js" */
/** @import {Seat} from "../board/contract.js" */

/**
 * @param {Blob} record
 * @param {Info} info
 * @param {Seat[]} [seats]
 */
export function openRecord(record, info, seats) {
  return import("../after/look-back.js")
    .then(({ lookBack }) => lookBack(record, info, seats))
    .catch(() => notice(t("page.unreachable"), "bad"));
}

/** @param {Info} info */
export function pickRecord(info) {
  const input = h("input", { type: "file" });
  input.addEventListener("change", () => input.files?.[0] && openRecord(input.files[0], info));
  input.click();
}

/** @param {Info} info */
export function acceptDrops(info) {
  const { dataset } = document.body;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dataset.drop = t("record.drop");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || delete dataset.drop);
  addEventListener("drop", (event) => {
    delete dataset.drop;
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openRecord(file, info);
  });
}
