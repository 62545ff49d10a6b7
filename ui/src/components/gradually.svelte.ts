/** Room to spare, so that a row that is inserted does not push the last one out and have it drawn anew. */
const SPARE = 16;

/** The rows to draw: as many as fit in a frame's time at first, and as many more with each frame until all are there. */
export function gradually<Row>(all: () => Row[], perFrame: number): { readonly rows: Row[] } {
  let count = $state(perFrame);
  $effect(() => {
    const { length } = all();
    if (length > 0 && count >= length) count = Math.max(count, length + SPARE);
    if (count >= length) return;
    const frame = requestAnimationFrame(() => (count += perFrame));
    return () => cancelAnimationFrame(frame);
  });
  return {
    get rows() {
      return all().slice(0, count);
    },
  };
}
