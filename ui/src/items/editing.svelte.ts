import { act } from "@/actions/act";
import type { Action, Row } from "@/api/bindings";
import { call, refusalOf } from "@/api/desktop";
import { draftKey, drafts } from "@/api/drafts.svelte";
import { show } from "@/components/dialogs";
import type { List } from "@/lists/list.svelte";
import Clash from "./Clash.svelte";

/** Which row of a list is being edited: the one that the person asked for, or one that has a draft. */
export class Editing<R extends Row> {
  #asked = $state<string>();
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

  /**
   * Saves the draft in place. The core merges it with whatever has changed since the typing began.
   * If the item is known to have `changed`, an overlap is put to the person first.
   */
  async save(row: Row, changed = false): Promise<void> {
    const [key, text] = [this.key(row), this.typed(row)];
    if (text === undefined) return this.close();
    const over = (base?: string): Action => ({
      action: "edit",
      items: [{ id: row.id, fields: { text }, base: { text: base } }],
    });
    let base = drafts.base(key);
    const refusal = changed && (await call("preview", over(base)).then(() => undefined, refusalOf));
    if (refusal && refusal.code === "edit_conflict") {
      if (!(await show(Clash, { mine: text, theirs: refusal.conflict.current }))) return;
      base = refusal.conflict.current;
    }
    await act(over(base), ([result]) => {
      if (!result) return;
      drafts.settle(key, text);
      if (this.#list().current?.id === row.id) this.#list().seek(result.now ?? row.id);
      this.close();
    });
  }
}
