// Settles an edit that collides with a change made under it. Every editor and form does so here.
//
// The person's choice becomes a new edit, which starts from the text that they were shown. Whatever an agent writes
// while they are choosing is then merged, or asked about, like any other change.
import type { Edit, EditConflict } from "@/api/bindings";
import { call, type Input, refusalOf } from "@/api/desktop";
import { show } from "@/components/dialogs";

export type Keep = "keeping_mine" | "keeping_theirs" | "keeping_both";

/** The conflict that a call was rejected with, if that was the reason. */
export function conflictOf(error: unknown): EditConflict | undefined {
  const refusal = refusalOf(error);
  return refusal.code === "edit_conflict" ? refusal.conflict : undefined;
}

/** Asks the person. Resolves to the whole text as they want it, or to nothing if they go back to editing. */
export async function chooseText(conflict: EditConflict): Promise<string | undefined> {
  const keep = await show((await import("./EditConflict.svelte")).default, { conflict });
  return keep && (conflict[keep] ?? undefined);
}

/** An edit or approval with its conflict settled as the person chooses. */
export async function settle<T extends Partial<Edit>>(
  edit: T,
  conflict: EditConflict,
): Promise<T | undefined> {
  const text = await chooseText(conflict);
  if (text === undefined) return undefined;
  return {
    ...edit,
    fields: { ...edit.fields, [conflict.part]: text },
    base: { ...edit.base, [conflict.part]: conflict.current },
  };
}

async function firstConflict(items: Edit[]): Promise<EditConflict | undefined> {
  try {
    const { results } = await call("preview", { action: "edit", items });
    return results.flatMap(({ refusal }) => (refusal?.code === "edit_conflict" ? refusal.conflict : []))[0];
  } catch (error) {
    // Any other refusal comes again when the edits are sent, and is shown then.
    return conflictOf(error);
  }
}

/** Settles all of a form's conflicts before anything is saved, so that its edits stay one operation. */
export async function settleAll(edits: Edit[]): Promise<Edit[] | undefined> {
  const conflict = edits.length > 0 ? await firstConflict(edits) : undefined;
  const edit = edits.find(({ id }) => id === conflict?.item);
  if (!conflict || !edit) return edits;
  const settled = await settle(edit, conflict);
  return settled && settleAll(edits.map((other) => (other === edit ? settled : other)));
}

/** Merges typed text into the present one, for a change that is saved by another call than an edit. */
export async function mergeText(
  texts: Input<"merge_text">,
  choose: (conflict: EditConflict) => Promise<string | undefined> | string | undefined = chooseText,
): Promise<string | undefined> {
  try {
    return await call("merge_text", texts);
  } catch (error) {
    const conflict = conflictOf(error);
    if (!conflict) throw error;
    return choose(conflict);
  }
}
