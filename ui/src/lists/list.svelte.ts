import { flushSync, untrack } from "svelte";
import { SvelteMap } from "svelte/reactivity";
import type { Page, Refusal } from "@/api/bindings";
import { refusalOf } from "@/api/desktop";
import { coalesced, isChanging, work } from "@/api/work.svelte";

/** How many rows are held, and how many of them lie above the first in sight. */
const HELD = 160;
const ABOVE = 50;
/** More is fetched once the rows in sight come this close to the edge of those held. */
const MARGIN = 20;

export interface Listed {
  id: string | number;
}

export interface Span<Id> {
  offset: number;
  limit: number;
  find?: Id;
}

/** How the list's component scrolls. */
export interface Scroller {
  /** The first and last rows in sight. */
  sight(): [number, number];
  show(index: number): void;
  /** Runs `change`, after which the row that was at `from` is at `to`, and keeps that row where it was on screen. */
  holdStill(from: number, to: number, change: () => void): void;
}

/**
 * A long list of which only the part in sight is fetched, with a current row and ticked rows.
 *
 * The current row is followed by its id. If it goes in an outside change, it stays current as `gone`:
 * a key must never fall on a row that slid under it.
 */
export class List<Row extends Listed> {
  total = $state(0);
  loaded = $state(false);
  refusal = $state.raw<Refusal>();
  index = $state(0);
  current = $state.raw<Row>();
  gone = $state(false);
  readonly ticked = new SvelteMap<Row["id"], Row>();
  scroller: Scroller | undefined;

  #held = $state.raw<{ offset: number; rows: Row[] }>({ offset: 0, rows: [] });
  readonly #fetch: (span: Span<Row["id"]>) => Promise<Page<Row>>;
  /** Grows when the rows change here, which makes any answer on its way out of date. */
  #epoch = 0;
  /** A row to make current when it next comes. */
  #sought: Row["id"] | undefined;
  /** The rows that decisions took, the latest last, so that undo can go back to them. */
  #decided: Row["id"][] = [];
  #seen = untrack(() => ({ changes: work.changes, undos: work.undos }));
  #fresh = $state(true);
  #mounted = true;

  /** `query` names what is listed: when it changes, the list starts again from the top. */
  constructor(query: () => unknown, fetch: (span: Span<Row["id"]>) => Promise<Page<Row>>, first?: Row["id"]) {
    this.#fetch = fetch;
    const key = $derived(JSON.stringify(query()));
    let sought = first;
    $effect.pre(() => {
      void key;
      untrack(() => this.#restart(sought));
      sought = undefined;
    });
    $effect.pre(() => {
      void [key, work.revision];
      this.#load();
    });
    $effect(() => () => (this.#mounted = false));
  }

  /** Nothing is listed, and no row that has gone is still being looked at. */
  get empty(): boolean {
    return this.loaded && this.total === 0 && !this.current;
  }

  /** The rows are those of the present query, not of the one before it. */
  get answered(): boolean {
    return !this.#fresh;
  }

  /** What a command acts on: the ticked rows, or else the current one. */
  get chosen(): Row[] {
    if (this.ticked.size > 0) return [...this.ticked.values()];
    return this.current && !this.gone ? [this.current] : [];
  }

  at(index: number): Row | undefined {
    return this.#held.rows[index - this.#held.offset];
  }

  moveTo(index: number): void {
    this.index = Math.max(0, Math.min(index, this.total - 1));
    this.current = this.at(this.index);
    this.gone = false;
    this.scroller?.show(this.index);
  }

  step(by: number): void {
    // A row that has gone lies just before the one that took its place.
    this.moveTo(this.index + by - Number(this.gone && by > 0));
  }

  tick(row: Row | undefined, on = !(row && this.ticked.has(row.id))): void {
    if (row && on) this.ticked.set(row.id, row);
    else if (row) this.ticked.delete(row.id);
  }

  async tickRange(from: number, to: number): Promise<void> {
    const [offset, limit] = [Math.min(from, to), Math.abs(to - from) + 1];
    const epoch = this.#epoch;
    const held = Array.from({ length: limit }, (_, step) => this.at(offset + step));
    const rows = held.every(Boolean) ? held : (await this.#fetch({ offset, limit })).rows;
    if (epoch === this.#epoch) for (const row of rows) this.tick(row, true);
  }

  /** Makes a row current once the list has it. */
  seek(id: Row["id"]): void {
    this.#sought = id;
    this.#epoch += 1;
    this.#load();
  }

  /** Takes rows out at once, so that the next key falls on the next row, while `decide` has the core act. */
  async decide(rows: Listed[], decide: () => Promise<boolean>): Promise<void> {
    const [first] = rows;
    if (!first) return;
    this.#moveOn(rows);
    this.#decided.push(first.id);
    const [epoch, next] = [this.#epoch, this.current?.id];
    if (await decide()) return;
    const unmoved = epoch === this.#epoch && next === this.current?.id;
    if (unmoved && rows.length === 1) this.seek(first.id);
  }

  /** Called as the list scrolls. */
  scrolled(): void {
    const [first, last] = this.scroller?.sight() ?? [0, 0];
    const near = [Math.max(0, first - MARGIN), Math.min(this.total - 1, last + MARGIN)];
    if (this.total > 0 && !near.every((index) => this.at(index))) this.#load();
  }

  #restart(sought: Row["id"] | undefined): void {
    this.#epoch += 1;
    this.#sought = sought ?? this.#sought;
    this.#fresh = true;
    this.#decided = [];
    this.ticked.clear();
  }

  #moveOn(decided: Listed[]): void {
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it lasts for this call only
    const ids = new Set(decided.map((row) => row.id));
    const { offset, rows } = this.#held;
    const remains = (row: Row) => !ids.has(row.id);
    const at = Math.max(0, this.index - offset);
    const next = rows.slice(at).find(remains) ?? rows.slice(0, at).findLast(remains);
    this.#epoch += 1;
    this.ticked.clear();
    this.#held = { offset, rows: rows.filter(remains) };
    this.total = Math.max(0, this.total - ids.size);
    // A current row that is out of sight and undecided stays current.
    if (this.current && remains(this.current) && !rows.includes(this.current)) return;
    this.moveTo(next ? offset + this.#held.rows.indexOf(next) : this.index);
  }

  readonly #load = coalesced(async () => {
    if (!this.#mounted || isChanging()) return;
    const undos = work.undos - this.#seen.undos;
    if (undos > 0) this.#sought ??= this.#decided.slice(-undos)[0];
    const [epoch, seen] = [this.#epoch, { changes: work.changes, undos: work.undos }];
    const followed = this.#sought ?? (this.#fresh ? undefined : this.current?.id);
    try {
      const page = await this.#fetchInSight(followed);
      if (epoch !== this.#epoch) return this.#load();
      this.#take(page, followed, seen.changes > this.#seen.changes);
      [this.#seen, this.refusal] = [seen, undefined];
    } catch (error) {
      this.refusal = refusalOf(error);
    }
  });

  /** The rows around those in sight, wherever an outside change has moved them. */
  async #fetchInSight(find: Row["id"] | undefined): Promise<Page<Row>> {
    const around = (index: number) => this.#fetch({ offset: Math.max(0, index - ABOVE), limit: HELD, find });
    const top = this.#fresh ? 0 : (this.scroller?.sight()[0] ?? 0);
    const page = await around(top);
    const holds = (id: Row["id"]) => page.rows.some((row) => row.id === id);
    if (this.#sought !== undefined && page.found !== null)
      return holds(this.#sought) ? page : around(page.found);
    const anchor = top > 0 ? this.at(top) : undefined;
    const moved =
      anchor && !holds(anchor.id) ? await this.#fetch({ offset: 0, limit: 0, find: anchor.id }) : null;
    if (moved && moved.found !== null) return around(moved.found);
    return top > 0 && top >= page.total ? around(page.total) : page;
  }

  #take(page: Page<Row>, followed: Row["id"] | undefined, ownChange: boolean): void {
    const place = (id: Row["id"] | undefined) => {
      const at = page.rows.findIndex((row) => row.id === id);
      return at >= 0 ? page.offset + at : id === followed ? page.found : undefined;
    };
    const hold = () => {
      this.#held = page;
      [this.total, this.loaded] = [page.total, true];
    };
    const sought = this.#sought === undefined ? null : page.found;
    const returned = this.#decided.findLastIndex((id) => id === this.#sought);
    if (sought !== null && returned >= 0) this.#decided.length = returned;
    this.#sought = undefined;

    if (sought !== null || this.#fresh) {
      this.#fresh = false;
      flushSync(hold);
      return this.moveTo(sought ?? 0);
    }

    const index = this.current ? place(this.current.id) : this.index;
    // The person moved to a row that this answer says nothing of.
    if (index === undefined) return this.#load();
    const top = this.scroller?.sight()[0] ?? 0;
    const from = [top, top + 1, top + 2].find(
      (old) => this.at(old) && typeof place(this.at(old)?.id) === "number",
    );
    const to = from === undefined ? undefined : place(this.at(from)?.id);
    // The place of a row that has gone is that of the first one after it that remains.
    const after = this.#held.rows.slice(Math.max(0, this.index - this.#held.offset));
    const heir = index ?? after.map((row) => place(row.id)).find((at) => typeof at === "number");
    const shift = from !== undefined && typeof to === "number" ? to - from : 0;
    const update = () => {
      hold();
      this.gone = index === null && !ownChange;
      this.index = Math.max(0, Math.min(heir ?? this.index + shift, this.total - Number(!this.gone)));
      if (!this.gone) this.current = this.at(this.index) ?? (index === null ? undefined : this.current);
    };
    if (this.scroller && from !== undefined && typeof to === "number")
      this.scroller.holdStill(from, to, update);
    else update();
  }
}
