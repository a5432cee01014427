/** Coming back by itself. `index.html` has the part that must work when this script has not come. */

/** Reloads the page as soon as the server answers. */
export const reloadWhenReachable = () => dispatchEvent(new Event("stranded"));
