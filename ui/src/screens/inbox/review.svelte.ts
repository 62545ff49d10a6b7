import { SvelteMap } from "svelte/reactivity";
import { act } from "@/actions/act";
import type {
  Alike,
  Approval,
  Destination,
  Id,
  Inbox,
  InboxFilter,
  InboxRow,
  Review,
  Target,
} from "@/api/bindings";
import { call, refusalOf } from "@/api/desktop";
import { draftKey, drafts } from "@/api/drafts.svelte";
import { askAhead, type Live, live } from "@/api/live.svelte";
import { Editing } from "@/items/editing.svelte";
import { targetOf } from "@/items/kinds";
import { withRepeats } from "@/items/repeats";
import { List } from "@/lists/list.svelte";
import { model } from "@/search/model.svelte";
import { complain } from "@/shell/toasts.svelte";

/** What the person has changed about a suggestion, besides its text. It takes effect on approval. */
export interface Plan {
  to?: Destination;
  branches?: string[];
}

/** Destinations that were just chosen. The core keeps them too, but the next key must not wait for it. */
const justChosen = new SvelteMap<Id, Destination>();

const branchesKey = (id: Id) => draftKey("inbox-branches", id);

/** The inbox as one person is working through it. */
export class Reviewing {
  filter = $state<InboxFilter>("all");
  project = $state<Id>();
  /** The counts that came with the latest rows. */
  counts = $state.raw<Omit<Inbox, "page">>();
  readonly list: List<InboxRow>;
  readonly editing: Editing<InboxRow>;
  readonly #review: Live<Review>;
  readonly #alike: Live<Alike[]>;

  constructor(first?: Id) {
    const query = () => ({ filter: this.filter, project: this.project });
    const fetch = async (span: object) => {
      const { page, ...counts } = await call("inbox", { ...query(), ...span });
      this.counts = counts;
      return page;
    };
    this.list = new List(query, fetch, first);
    this.editing = new Editing("inbox", () => this.list);
    const of = (row: InboxRow | undefined) => row && this.#approval(row);
    this.#review = live("review", () => (this.list.gone ? undefined : of(this.list.current)));
    // Asking ahead for the next row lets a decision paint it whole.
    askAhead("review", () => (this.review ? of(this.list.at(this.list.index + 1)) : undefined));
    this.#alike = live("alike_by_meaning", () =>
      model.ready && this.review ? of(this.list.current) : undefined,
    );
    void model.look();
  }

  /** What is like the current row: by its words at once, and by its meaning too when the model has answered. */
  get alike(): Alike[] {
    return this.#alike.value ?? this.review?.alike ?? [];
  }

  /** Of the current row. While an edit is being previewed, the answer before it. */
  get review(): Review | undefined {
    const { last } = this.#review;
    return last?.row.id === this.list.current?.id ? last : undefined;
  }

  get refusal() {
    return this.#review.refusal;
  }

  /** The rows to act on, each in the version that is on screen. */
  get chosen(): InboxRow[] {
    return this.list.chosen.map((row) => (row.id === this.review?.row.id ? this.review.row : row));
  }

  plan(row: InboxRow): Plan {
    const branches = drafts.choice(branchesKey(row.id));
    return {
      to: justChosen.get(row.id) ?? row.to ?? undefined,
      branches: branches?.split("\n").filter(Boolean),
    };
  }

  async retarget(rows: InboxRow[], to: Destination): Promise<void> {
    for (const { id } of rows) {
      justChosen.set(id, to);
      if (!to.takes_branches) drafts.choose(branchesKey(id), undefined);
    }
    try {
      await call("retarget", { items: rows.map(({ id }) => id), to: to.store });
    } catch (error) {
      // A quick approval may have got there first.
      if (refusalOf(error).code !== "not_found") complain(error);
    }
  }

  limitTo(row: InboxRow, branches: string[]): void {
    drafts.choose(branchesKey(row.id), branches.join("\n"));
  }

  /** Approves or keeps rows as they are shown: with their drafts, destinations and branches. */
  async approve(rows: InboxRow[], replaces?: Target): Promise<void> {
    const items: Approval[] = [];
    for (const row of rows) {
      const approval = { ...this.#approval(row), replaces };
      const offered = approval.base ? await withRepeats(approval).catch(complain) : approval;
      if (!offered) return;
      items.push(offered);
    }
    const sent = new SvelteMap(
      rows.map((row) => [row.id, [this.editing.key(row), this.editing.typed(row)] as const]),
    );
    return this.list.decide(rows, () =>
      act({ action: "approve", items }, (results) => {
        for (const { id } of results) {
          const [key = "", text] = sent.get(id) ?? [];
          drafts.settle(key, text);
          drafts.choose(branchesKey(id), undefined);
          justChosen.delete(id);
        }
      }),
    );
  }

  dismiss(action: "reject" | "later", rows: InboxRow[]): Promise<void> {
    return this.list.decide(rows, () => act({ action, items: rows.map(targetOf) }));
  }

  /** Rejects each listed suggestion that is already known or was rejected before. */
  async clearRedundant(): Promise<void> {
    const items = await call("inbox_targets", {
      filter: this.filter,
      project: this.project,
      redundant: true,
    });
    if (items.length > 0) await act({ action: "reject", items });
  }

  #approval(row: InboxRow): Approval {
    const { to, branches } = this.plan(row);
    const edit = this.editing.edit(row);
    const fields = edit || branches ? { ...edit?.fields, branches } : undefined;
    return { ...targetOf(row), to: to?.store, fields, base: edit?.base };
  }
}
