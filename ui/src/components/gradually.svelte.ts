/** The rows to draw: as many as fit in a frame's time at first, and as many more with each frame until all are there. */
export function gradually<Row>(all: () => Row[], perFrame: number): { readonly rows: Row[] } {
  let count = $state(perFrame);
  $effect(() => {
    if (count >= all().length) return;
    const frame = requestAnimationFrame(() => (count += perFrame));
    return () => cancelAnimationFrame(frame);
  });
  return {
    get rows() {
      return all().slice(0, count);
    },
  };
}
