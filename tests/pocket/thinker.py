"""The Web Worker that thinks, given jobs as the other worker gives them."""

import inspect
import pickle

_THINK = """async (job) => {
  const answer = () => new Promise((resolve) => (thinker.onmessage = ({data}) => resolve(data)));
  if (!window.thinker) {
    const script = new URL("thinker.js", document.querySelector("script[src]").src);
    window.thinker = new Worker(script, {type: "module"});
    await answer();
  }
  const started = performance.now();
  thinker.postMessage(new Uint8Array(job));
  const found = await answer();
  return [(performance.now() - started) / 1000, found && [...found]];
}"""


def in_the_thinker(page, job, *args):
    """The seconds that it took, and its answer. A job that the site lacks brings its file along."""
    if not job.__module__.startswith("kartentisch."):
        given = {"source": inspect.getsource(inspect.getmodule(job)), "args": args}
        job, args = eval, (f"exec(source) or {job.__name__}(*args)", given)
    seconds, answer = page.evaluate(_THINK, list(pickle.dumps((job, args))))
    assert answer, "the job has failed"
    return seconds, pickle.loads(bytes(answer))
