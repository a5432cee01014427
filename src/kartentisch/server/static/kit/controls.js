/** Buttons and form controls. `key` names a control for `fill`, which keeps the focus on it. */

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import {Child} from "./dom.js" */
/** @import {IconName} from "./icons.js" */

/**
 * @param {string} key
 * @param {IconName | null} picture
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [kind] `primary`, `quiet`, `danger`, `row`
 */
export const button = (key, picture, label, onclick, kind = "") =>
  h(
    "button",
    { type: "button", class: `button ${kind}`, "data-key": key, onclick },
    picture && icon(picture),
    h("span", null, label),
  );

/**
 * A button that shows only its picture, or its label too where there is room.
 * @param {string} key
 * @param {IconName} picture
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const tool = (key, picture, label, onclick) =>
  h(
    "button",
    { type: "button", class: "tool", "data-key": key, "aria-label": label, title: label, onclick },
    icon(picture),
    h("span", null, label),
  );

/**
 * @param {string} key
 * @param {string} label
 * @param {boolean} checked
 * @param {(on: boolean) => unknown} change
 * @param {string} [note]
 */
export function toggle(key, label, checked, change, note) {
  const input = h("input", { type: "checkbox", role: "switch", "data-key": key, checked });
  input.addEventListener("change", () => change(input.checked));
  const text = h("span", null, label, note && h("small", null, note));
  return h("label", { class: "toggle" }, text, input);
}

/**
 * A row of chips, of which one is chosen.
 * @template T
 * @param {string} key
 * @param {string} legend
 * @param {[T, Child][]} choices
 * @param {T} chosen
 * @param {(value: T) => unknown} change
 * @param {string} [note]
 */
export function chips(key, legend, choices, chosen, change, note) {
  const labels = choices.map(([value, label]) =>
    h(
      "label",
      { class: "chip" },
      h("input", {
        type: "radio",
        name: key,
        "data-key": `${key}:${value}`,
        checked: value === chosen,
        onchange: () => change(value),
      }),
      h("span", null, label),
    ),
  );
  return h(
    "fieldset",
    { class: "chips" },
    h("legend", null, legend),
    h("div", null, labels),
    note && h("small", null, note),
  );
}

/**
 * A form of one line. If `submit` answers with a sentence, that is shown as the fault.
 * @param {{key: string, label: string, action: string, input?: Record<string, unknown>}} form
 * @param {(text: string) => Promise<string | void>} submit
 */
export function ask({ key, label, action, input }, submit) {
  const fault = h("p", { class: "fault", id: `${key}-fault`, role: "alert" });
  const field = h("input", {
    id: key,
    "data-key": key,
    required: true,
    autocomplete: "off",
    spellcheck: "false",
    "aria-describedby": fault.id,
    ...input,
  });
  let busy = false;
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    fault.textContent = (await submit(field.value).finally(() => (busy = false))) || "";
    field.setAttribute("aria-invalid", String(Boolean(fault.textContent)));
  }
  const go = h("button", { class: "button primary", "data-key": `${key}-go` }, action);
  return h("form", { class: "ask", onsubmit }, h("label", { for: key }, label), field, go, fault);
}
