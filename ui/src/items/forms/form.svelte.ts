import { announce } from "@/actions/act";
import type { Id, Outcome, Refusal } from "@/api/bindings";
import { refusalOf } from "@/api/desktop";
import { drafts } from "@/api/drafts.svelte";
import { inTurn } from "@/api/work.svelte";
import { toast } from "@/shell/toasts.svelte";
import { explain, t } from "@/words/words.svelte";

/** One field of a form. What is typed into it is a draft, so closing the form loses nothing. */
export class Typed {
  readonly #key: string;
  readonly #saved: () => string;

  constructor(item: Id | undefined, name: string, saved: () => string = () => "") {
    this.#key = `library:${item ?? ""}:${name}`;
    this.#saved = saved;
  }

  get value(): string {
    return this.changed ?? this.#saved();
  }

  set value(text: string) {
    drafts.set(this.#key, text, this.#saved());
  }

  get changed(): string | undefined {
    return drafts.text(this.#key);
  }

  /** Drops the draft, once it is saved. */
  settle(): void {
    drafts.settle(this.#key, this.changed);
  }
}

/** Sends what a dialog holds. A refusal stays in the dialog, beside the text that it is about. */
export class Sending {
  refusal = $state.raw<Refusal>();
  busy = $state(false);

  async send(change: () => Promise<Outcome>): Promise<Outcome | undefined> {
    if (this.busy) return undefined;
    [this.busy, this.refusal] = [true, undefined];
    try {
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
