import { desktop } from "@/api/desktop";
import { drafts } from "@/api/drafts.svelte";
import { settled } from "@/api/work.svelte";

const savers = new Set<() => unknown>();

/** Has `save` called before the window closes, until the returned function is called. */
export function beforeClosing(save: () => unknown): () => void {
  savers.add(save);
  return () => savers.delete(save);
}

export async function closeWindow(): Promise<void> {
  try {
    await Promise.all([drafts.flush(), ...[...savers].map((save) => save())]);
    await settled();
    await drafts.flush();
  } finally {
    await desktop.closeWindow();
  }
}
