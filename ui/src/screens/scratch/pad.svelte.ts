import { type Keep, mergeText } from "@/actions/conflicts";
import { mayWriteTo } from "@/actions/places";
import type { EditConflict, Refusal, Scratch } from "@/api/bindings";
import { call, refusalOf } from "@/api/desktop";
import { drafts } from "@/api/drafts.svelte";
import { coalesced, inTurn, isChanging, work } from "@/api/work.svelte";
import { beforeClosing } from "@/shell/closing";

const DRAFT = "scratch";
/** Long enough that a sentence is one save, and so one step of undo. */
const PAUSE_MS = 700;

/** The scratch pad: the file, with what has been typed since it was saved. */
export class Pad {
  file = $state.raw<Scratch>();
  /** Why the typed text is not saved. It stays a draft meanwhile. */
  refusal = $state.raw<Refusal>();
  #timer: number | undefined;
  #consent: Promise<boolean> | undefined;

  constructor() {
    const load = coalesced(async () => {
      const changes = work.changes;
      const file = await call("scratch", null);
      if (isChanging() || changes !== work.changes) return;
      const first = !this.file;
      this.file = file;
      if (first && file.present) void this.save();
    });
    $effect(() => {
      void work.revision;
      load();
    });
    $effect(() => {
      const stop = beforeClosing(() => this.#leave());
      return () => {
        stop();
        void this.#leave();
      };
    });
  }

  get text(): string {
    return drafts.text(DRAFT) ?? this.file?.text ?? "";
  }

  get saved(): boolean {
    return drafts.text(DRAFT) === undefined;
  }

  type(text: string): void {
    drafts.set(DRAFT, text, drafts.base(DRAFT) ?? this.file?.text ?? "");
    if (this.saved) this.refusal = undefined;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.save(), PAUSE_MS);
  }

  /** The core merges the text with any outside change. */
  async save({ askAgain = false } = {}): Promise<void> {
    clearTimeout(this.#timer);
    if (this.saved || !this.file) return;
    if (askAgain) this.#consent = undefined;
    if (!this.file.present && !(await (this.#consent ??= mayWriteTo(this.file)))) return;
    await inTurn(() => this.#write());
  }

  /** Settles the conflict that is shown. The person may have typed on since, so their text is merged afresh. */
  async keep(keep: Keep, { item, current }: EditConflict): Promise<void> {
    const texts = { item, current, base: drafts.base(DRAFT) ?? current, typed: this.text };
    const text = await mergeText(texts, (conflict) => conflict[keep] ?? undefined);
    if (text === undefined || this.text !== texts.typed) return;
    drafts.set(DRAFT, text, current);
    this.refusal = undefined;
    await this.save();
  }

  async #leave(): Promise<void> {
    clearTimeout(this.#timer);
    if (this.file?.present) await this.save();
  }

  async #write(): Promise<void> {
    const text = drafts.text(DRAFT);
    if (text === undefined) return;
    try {
      await call("act", { action: "scratch", text, base: drafts.base(DRAFT) });
      this.file = await call("scratch", null);
      // What was typed during the save builds on the text that was sent, not on the merged file.
      drafts.set(DRAFT, drafts.text(DRAFT) ?? text, text);
      this.refusal = undefined;
    } catch (error) {
      this.refusal = refusalOf(error);
    }
  }
}
