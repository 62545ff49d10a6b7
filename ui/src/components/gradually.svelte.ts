/** About as many rows as can be drawn in a frame. */
const ROWS = 14;

/** The rows to draw: a screenful at first, and more with each frame until all are there. */
export function gradually<Row>(all: () => Row[]): { readonly rows: Row[] } {
  let count = $state(ROWS);
  $effect(() => {
    if (count >= all().length) return;
    const frame = requestAnimationFrame(() => (count += ROWS));
    return () => cancelAnimationFrame(frame);
  });
  return {
    get rows() {
      return all().slice(0, count);
    },
  };
}
