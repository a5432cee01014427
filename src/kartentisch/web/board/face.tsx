/** A card's picture. It is an image, because a table of inline drawings is slow to paint. */

import type { Art, Face } from "./contract.ts";

const addresses = new Map<string, string>();

function addressOf(markup: string) {
  if (!addresses.has(markup)) {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">${markup}</svg>`;
    addresses.set(markup, `data:image/svg+xml,${encodeURIComponent(svg)}`);
  }
  return addresses.get(markup);
}

interface Props {
  art: Art;
  face: Face;
  style?: Record<string, number>;
}

export const CardFace = ({ art, face, style }: Props) => (
  <img
    class="kt-face"
    src={addressOf(art(face))}
    alt=""
    decoding="sync"
    draggable={false}
    data-card={face}
    style={style}
  />
);
