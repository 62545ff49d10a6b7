import type { Edit } from "@/api/bindings";
import { call } from "@/api/desktop";
import { show } from "@/components/dialogs";

/**
 * Offers an edit's change wherever else its item says the same: an agent often reads only the index line or summary.
 * Resolves to the edit with what the person ticked, or to nothing if they go back to editing.
 */
export async function withRepeats<T extends Partial<Edit> & Pick<Edit, "id">>(
  edit: T,
): Promise<T | undefined> {
  const repeats = await call("repeats", { id: edit.id, fields: edit.fields ?? {}, base: edit.base });
  if (repeats.length === 0) return edit;
  const texts = await show((await import("./Repeats.svelte")).default, { repeats });
  if (!texts) return undefined;
  const saved = Object.fromEntries(repeats.map(({ part, saved }) => [part, saved]));
  return { ...edit, fields: { ...edit.fields, ...texts }, base: { ...edit.base, ...saved } };
}
