"""What must be within sight and reach on any screen."""

UPRIGHT = [(320, 568), (360, 640), (390, 760), (768, 1024)]
SIZES = [*UPRIGHT, *(size[::-1] for size in UPRIGHT)]

# Returns a sentence for each thing that is off the screen, covered, too small or broken mid-word.
OUT_OF_REACH = """() => {
  const faults = [];
  const board = document.querySelector(".board");
  const frame = board.getBoundingClientRect();
  const wanted = ".own .kt-spot, .kt-table > .ts-hand .kt-spot, .kt-centre .kt-spot, .tt-task,"
    + ".kt-prompt, .kt-bar .kt-action, .kt-centre .kt-action, .own .kt-action";
  for (const element of board.querySelectorAll(wanted)) {
    if (!element.offsetWidth || element.matches("[aria-hidden], [data-talk] .kt-prompt")) continue;
    const name = element.dataset.spot ?? "prompt", box = element.getBoundingClientRect();
    const isInside = box.left > frame.left - 2 && box.right < frame.right + 2
      && box.top > frame.top - 2 && box.bottom < Math.min(frame.bottom, innerHeight) + 2;
    if (!isInside) faults.push(`${name} is off the screen`);
    if (!isInside || !element.matches("button")) continue;
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (!element.contains(top)) faults.push(`${name} is covered`);
    if (Math.min(box.width, box.height) < 40) faults.push(`${name} is too small`);
  }
  for (const words of board.querySelectorAll(".kt-prompt span, .kt-action > span")) {
    for (const {0: word, index} of words.textContent.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(words.firstChild, index);
      range.setEnd(words.firstChild, index + word.length);
      const lines = new Set([...range.getClientRects()].map(({top}) => Math.round(top)));
      if (lines.size > 1) faults.push(`"${word}" is broken`);
    }
  }
  return faults;
}"""
