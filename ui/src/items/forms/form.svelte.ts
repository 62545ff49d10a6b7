import { announce } from "@/actions/act";
import { settleAll } from "@/actions/conflicts";
import type { Edit, Id, Outcome, Refusal } from "@/api/bindings";
import { refusalOf } from "@/api/desktop";
import { drafts } from "@/api/drafts.svelte";
import { inTurn } from "@/api/work.svelte";
import { toast } from "@/shell/toasts.svelte";
import { explain, t } from "@/words/words.svelte";

/** One field of a form. What is typed into it is a draft, so a crash or a closed window loses nothing. */
export class Typed {
  readonly key: string;
  readonly #saved: () => string;

  constructor(item: Id | undefined, name: string, saved: () => string = () => "") {
    this.key = `library:${item ?? ""}:${name}`;
    this.#saved = saved;
  }

  get value(): string {
    return this.changed ?? this.#saved();
  }

  set value(text: string) {
    drafts.set(this.key, text, this.base);
  }

  /** What the field said when the typing began. */
  get base(): string {
    return drafts.base(this.key) ?? this.#saved();
  }

  get changed(): string | undefined {
    return drafts.text(this.key);
  }

  /** Drops the draft, once it is saved. */
  settle(): void {
    drafts.settle(this.key, this.changed);
  }
}

/** Sends what a dialog holds. A refusal stays in the dialog, beside the text that it is about. */
export class Sending {
  refusal = $state.raw<Refusal>();
  busy = $state(false);

  send(change: () => Promise<Outcome>): Promise<Outcome | undefined> {
    return this.#send(async () => change);
  }

  /** Sends the edits that `prepare` gives, once the person has settled any conflict with a change made meanwhile. */
  sendEdits(
    prepare: () => Promise<Edit[] | undefined> | Edit[],
    change: (edits: Edit[]) => Promise<Outcome>,
  ): Promise<Outcome | undefined> {
    return this.#send(async () => {
      const prepared = await prepare();
      const edits = prepared && (await settleAll(prepared));
      return edits && (() => change(edits));
    });
  }

  /** `ask` gives the change to make, or nothing if the person goes back to the form. */
  async #send(ask: () => Promise<(() => Promise<Outcome>) | undefined>): Promise<Outcome | undefined> {
    if (this.busy) return undefined;
    [this.busy, this.refusal] = [true, undefined];
    try {
      const change = await ask();
      if (!change) return undefined;
      const outcome = await inTurn(change);
      announce(outcome);
      const [first, ...others] = outcome.results.flatMap(({ refusal }) => refusal ?? []);
      if (first)
        toast({ tone: "bad", text: t("library-left", { count: others.length + 1 }), note: explain(first) });
      return outcome;
    } catch (error) {
      this.refusal = refusalOf(error);
      return undefined;
    } finally {
      this.busy = false;
    }
  }
}
