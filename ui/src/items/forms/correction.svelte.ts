import { SvelteMap, SvelteSet } from "svelte/reactivity";
import type { Edit, Id, ItemPart, Spot, Spots, Target } from "@/api/bindings";
import { drafts } from "@/api/drafts.svelte";
import { type Live, live } from "@/api/live.svelte";
import { targetOf } from "../kinds";

/** How many items besides the chosen ones are shown at first, and then at each asking. */
const PAGE = 50;

/** One part of an item, as its field shows it. */
export interface Field {
  part: ItemPart;
  key: string;
  value: string;
  /** What the part said when the value was typed or worked out. */
  base: string;
  saved: string;
}

export interface Entry {
  spot: Spot;
  fields: Field[];
  archive: boolean;
  ticked: boolean;
  /** Ticking it changes something. */
  differs: boolean;
}

/** What the person has typed and ticked in Correct. */
export class Correction {
  wrong = $state("");
  right = $state("");
  /** Null once every item is shown. */
  limit = $state<number | null>(PAGE);
  readonly found: Live<Spots>;
  readonly outdated = new SvelteSet<Id>();
  readonly #ticks = new SvelteMap<Id, boolean>();
  #allTicked = $state(false);
  /** The fields that were typed in. One that is back to its saved text has no draft, and is to stay so. */
  readonly #touched = new SvelteSet<string>();
  readonly #chosen: Id[];
  /** Begins the key of each draft, so that Correct of another item never comes upon them. */
  readonly #prefix: string;

  constructor(chosen: Id[], wrong: string, isPaused: () => boolean) {
    this.wrong = wrong;
    this.#chosen = chosen;
    this.#prefix = `library:${chosen[0]}:correct:`;
    this.found = live("spots", () => {
      if (isPaused()) return undefined;
      const typedIn = this.keys.map((key) => key.slice(this.#prefix.length).split(":")[0] ?? "");
      const edited = typedIn.filter((id, nth) => !chosen.includes(id) && typedIn.indexOf(id) === nth);
      return { items: chosen, edited, wrong: this.wrong, right: this.right, limit: this.limit };
    });
  }

  /** The keys of its drafts. */
  get keys(): string[] {
    return drafts.all().flatMap(([key]) => (key.startsWith(this.#prefix) ? key : []));
  }

  readonly entries: Entry[] = $derived.by(
    () => this.found.last?.spots.map((spot) => this.#entry(spot)) ?? [],
  );
  readonly changing: Entry[] = $derived(this.entries.filter(({ ticked, differs }) => ticked && differs));

  /** What was typed for items that have been removed since, and so cannot be saved. */
  get stranded(): string[] {
    if (!this.found.last) return [];
    const shown = this.entries.flatMap(({ fields }) => fields.map(({ key }) => key));
    return this.keys.filter((key) => !shown.includes(key)).flatMap((key) => drafts.text(key) ?? []);
  }

  #entry(spot: Spot): Entry {
    const fields = spot.parts.map(({ part, saved, corrected }) => {
      const key = `${this.#prefix}${spot.id}:${part}`;
      const value = drafts.text(key) ?? (this.#touched.has(key) ? saved : corrected);
      return { part, key, value, saved, base: drafts.base(key) ?? saved };
    });
    const archive = this.outdated.has(spot.id);
    const differs = archive || fields.some(({ value, base }) => value !== base);
    const isTypedIn = fields.some(({ key }) => drafts.text(key) !== undefined);
    // An item that only holds the same words may be about something else.
    const likely =
      this.#allTicked || archive || isTypedIn || spot.percent !== null || this.#chosen.includes(spot.id);
    return { spot, fields, archive, differs, ticked: this.#ticks.get(spot.id) ?? (likely && differs) };
  }

  type({ key, base }: Field, text: string): void {
    this.#touched.add(key);
    drafts.set(key, text, base);
  }

  toggle({ spot, ticked }: Entry): void {
    this.#ticks.set(spot.id, !ticked);
  }

  showMore(): void {
    if (this.limit !== null) this.limit += PAGE;
  }

  /** It shows them all too, since nothing unseen is saved. */
  tickAll(): void {
    this.limit = null;
    this.#ticks.clear();
    this.#allTicked = true;
  }

  get edits(): Edit[] {
    return this.changing
      .filter(({ archive }) => !archive)
      .map(({ spot, fields }) => {
        const changed = fields.filter(({ value, base }) => value !== base);
        return {
          id: spot.id,
          fields: Object.fromEntries(changed.map(({ part, value }) => [part, value])),
          base: Object.fromEntries(changed.map(({ part, base }) => [part, base])),
        };
      });
  }

  get archive(): Target[] {
    return this.changing.filter(({ archive }) => archive).map(({ spot }) => targetOf(spot.row));
  }

  /** Drops the drafts of an item once it is saved, and keeps it from being sent again. */
  settle({ spot, fields }: Entry): void {
    for (const { key } of fields) drafts.settle(key, drafts.text(key));
    this.#ticks.set(spot.id, false);
  }
}
