/** Our own drawings, which are made as markup. Screen readers skip them. */

interface Props {
  /** Width and height. */
  size: string;
  /** Never anything that a player typed. */
  markup: string;
  class?: string;
}

export const Svg = ({ size, markup, class: kind }: Props) => (
  <svg
    class={kind}
    viewBox={`0 0 ${size}`}
    aria-hidden="true"
    dangerouslySetInnerHTML={{ __html: markup }}
  />
);
