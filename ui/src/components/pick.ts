import type { LucideIcon } from "@lucide/svelte";
import { show } from "./dialogs";
import Picker from "./Picker.svelte";

export interface Option<Value> {
  value: Value;
  label: string;
  hint?: string;
  /** A second line, which typing does not search. */
  note?: string;
  icon?: LucideIcon;
  keys?: string;
  /** A heading, drawn where it differs from that of the option before. */
  group?: string;
  chosen?: boolean;
}

export interface Question<Value> {
  title: string;
  /** Narrowed as the person types. A promise lets typing start before the options are known. */
  options: Option<Value>[] | Promise<Option<Value>[]>;
  /** Further options made from the typed text: a new name, say, or the results of a search. */
  more?: (typed: string) => Option<Value>[] | Promise<Option<Value>[]>;
  /** Opens as a menu beside this element, else in the middle of the window. */
  anchor?: HTMLElement;
}

/** Asks for one of several options. Resolves to nothing if the person backs out. */
export function pick<Value>(question: Question<Value>): Promise<Option<Value> | undefined> {
  return show<Question<Value>, Option<Value>>(Picker, question);
}

/** The options that hold every typed word, those that start with the text first. */
export function narrow<Value>(options: Option<Value>[], typed: string): Option<Value>[] {
  const fold = (text: string) => text.normalize("NFKC").toLowerCase();
  const wanted = fold(typed).trim();
  if (!wanted) return options;
  const words = wanted.split(/\s+/);
  const [starting, holding]: [Option<Value>[], Option<Value>[]] = [[], []];
  for (const option of options) {
    const text = fold(`${option.label} ${option.hint ?? ""}`);
    if (words.every((word) => text.includes(word)))
      (text.startsWith(wanted) ? starting : holding).push({ ...option, group: undefined });
  }
  return [...starting, ...holding];
}
