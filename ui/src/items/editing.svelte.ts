import { act } from "@/actions/act";
import type { Edit, Row } from "@/api/bindings";
import { draftKey, drafts } from "@/api/drafts.svelte";
import type { List } from "@/lists/list.svelte";
import { complain } from "@/shell/toasts.svelte";
import { withRepeats } from "./repeats";

/** Which row of a list is being edited: the one that the person asked for, or one that has a draft. */
export class Editing<R extends Row> {
  #asked = $state<string>();
  #isSaving = false;
  readonly #screen: string;
  readonly #list: () => List<R>;

  constructor(screen: string, list: () => List<R>) {
    this.#screen = screen;
    this.#list = list;
    const current = $derived(list().current?.id);
    $effect(() => {
      if (current !== this.#asked) this.close();
    });
  }

  key(row: Row): string {
    return draftKey(this.#screen, row.id);
  }

  typed(row: Row): string | undefined {
    return drafts.text(this.key(row));
  }

  isWanted(row: Row): boolean {
    return this.#asked === row.id;
  }

  isOpen(row: Row): boolean {
    return this.isWanted(row) || this.typed(row) !== undefined;
  }

  readonly open = (): void => {
    this.#asked = this.#list().current?.id;
  };

  readonly close = (): void => {
    this.#asked = undefined;
  };

  /** A row's draft as an edit, which carries the text that the typing started from. */
  edit(row: Row): Edit | undefined {
    const text = this.typed(row);
    if (text === undefined) return undefined;
    return { id: row.id, fields: { text }, base: { text: drafts.base(this.key(row)) } };
  }

  /** Saves the draft in place. The core merges it with whatever has changed since the typing began. */
  async save(row: Row): Promise<void> {
    const typed = this.edit(row);
    if (!typed) return this.close();
    if (this.#isSaving) return;
    this.#isSaving = true;
    const edit = await withRepeats(typed).catch(complain);
    if (edit)
      await act({ action: "edit", items: [edit] }, ([result]) => {
        if (!result) return;
        drafts.settle(this.key(row), typed.fields.text);
        if (this.#list().current?.id === row.id) this.#list().seek(result.now ?? row.id);
        this.close();
      });
    this.#isSaving = false;
  }
}
