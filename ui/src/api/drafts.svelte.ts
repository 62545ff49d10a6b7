// Typed text that is not saved yet. The core keeps a copy, so it outlives the screen, the window and a crash.
import { SvelteMap } from "svelte/reactivity";
import { complain, toast } from "@/shell/toasts.svelte";
import { t } from "@/words/words.svelte";
import type { Id } from "./bindings";
import { call, callQuietly } from "./desktop";

/** The most typing that a crash can cost. */
const KEEP_MS = 200;
/** Sending holds up the keys, so a text of megabytes goes every few seconds instead. */
const CHARACTERS_PER_MS = 2000;
const BASE = "base:";
const CHOICE = "choice:";

const texts = new SvelteMap<string, string>();
// eslint-disable-next-line svelte/prefer-svelte-reactivity -- nothing is drawn from it
const unsent = new Set<string>();
let timer: number | undefined;
let sending: Promise<unknown> = Promise.resolve();

function put(key: string, text: string | undefined): void {
  if (texts.get(key) === text) return;
  if (text === undefined) texts.delete(key);
  else texts.set(key, text);
  unsent.add(key);
  const wait = KEEP_MS + (text?.length ?? 0) / CHARACTERS_PER_MS;
  timer ??= window.setTimeout(() => drafts.flush().catch(complain), wait);
}

async function send(): Promise<void> {
  for (const key of [...unsent]) {
    const text = texts.get(key);
    await callQuietly("set_draft", { key, text: text ?? null });
    if (texts.get(key) === text) unsent.delete(key);
  }
}

/** A text field turns CRLF into LF, which would rewrite every line of a file from Windows. */
function withEndingsOf(base: string, typed: string): string {
  return base.includes("\r\n") && !/(^|[^\r])\n/.test(base) ? typed.replace(/\r?\n/g, "\r\n") : typed;
}

/** A draft's key is its screen, then the item if it is about one. */
export function draftKey(screen: string, item?: Id): string {
  return item ? `${screen}:${item}` : screen;
}

export const drafts = {
  async load(): Promise<void> {
    const kept = await call("drafts", null);
    texts.clear();
    for (const [key, text] of kept) texts.set(key, text);
  },

  text: (key: string) => texts.get(key),

  /** The saved text that the typing started from. */
  base: (key: string) => texts.get(BASE + key),

  all: () => [...texts].filter(([key]) => !key.startsWith(BASE) && !key.startsWith(CHOICE)),

  /** Something that was picked and not typed. It is kept as drafts are, and not listed among them. */
  choice: (key: string) => texts.get(CHOICE + key),

  choose: (key: string, value: string | undefined) => put(CHOICE + key, value),

  /** Text that is back to its base is no draft. */
  set(key: string, typed: string, base: string): void {
    const text = withEndingsOf(base, typed);
    put(BASE + key, text === base ? undefined : base);
    put(key, text === base ? undefined : text);
  },

  /** Drops a draft once `saved` is on disk, unless the person has typed on. */
  settle(key: string, saved: string | undefined): void {
    if (saved !== undefined && texts.get(key) === saved)
      for (const part of [key, BASE + key]) put(part, undefined);
  },

  /** Drops drafts at the person's word, with a way back. */
  discard(...keys: string[]): void {
    const dropped = keys.flatMap((key) => {
      const text = drafts.text(key);
      return text === undefined ? [] : { key, text, base: drafts.base(key) ?? "" };
    });
    if (dropped.length === 0) return;
    for (const { key, text } of dropped) drafts.settle(key, text);
    const run = () => dropped.forEach(({ key, text, base }) => drafts.set(key, text, base));
    const back = { id: "restore-draft", label: t("ui-undo"), run };
    toast({ tone: "done", text: t("toast-draft-discarded"), commands: [back] });
  },

  flush(): Promise<unknown> {
    clearTimeout(timer);
    timer = undefined;
    return (sending = sending.then(send, send));
  },
};
