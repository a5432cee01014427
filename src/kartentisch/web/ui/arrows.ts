/** Arrow keys move the focus to the nearest control, as a television's remote needs it. */

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const CONTROLS = "button, a[href], summary, input:not([type=file])";

/** Moves the focus among the controls in `scope`, unless there is none in that direction. */
export function followArrow(event: KeyboardEvent, scope: Element) {
  const [direction, from] = [ARROWS[event.key], event.target as Element];
  if (!direction || event.altKey || event.metaKey || event.defaultPrevented) return;
  const controls = [...scope.querySelectorAll<HTMLElement>(CONTROLS)].filter(
    (control) => control.offsetWidth && !control.closest("[inert]"),
  );
  const isOnControl = from.matches(CONTROLS);
  const next = neighbour(from, direction, controls) ?? (isOnControl ? undefined : controls[0]);
  if (!next) return;
  event.preventDefault();
  next.focus();
}

export function followArrowsEverywhere() {
  addEventListener("keydown", (event) => {
    const from = event.target as Element;
    const isTv = document.documentElement.matches(".tv");
    // Elsewhere the keys still scroll, and choose among chips.
    if (!isTv && (!from.matches(CONTROLS) || from.matches("[type=radio]"))) return;
    const isSideways = ARROWS[event.key]?.[0];
    if (isSideways && from.matches("input:not([type=checkbox])")) return;
    followArrow(event, [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body);
  });
}

/** The nearest of `candidates` in a direction, preferring those straight ahead. */
function neighbour(from: Element, [right, down]: [number, number], candidates: HTMLElement[]) {
  const middle = (element: Element) => {
    const rect = element.getBoundingClientRect();
    return [rect.x + rect.width / 2, rect.y + rect.height / 2];
  };
  const [x, y] = middle(from);
  const ahead = candidates.flatMap((element) => {
    const [toX, toY] = middle(element);
    const along = (toX - x) * right + (toY - y) * down;
    const across = Math.abs((toX - x) * down + (toY - y) * right);
    return along > 12 ? [{ element, cost: along + across * (right ? 6 : 1.5) }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost).at(0)?.element;
}
