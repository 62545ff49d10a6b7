import type { Marked, Origin, Usage } from "@/api/bindings";
import { date } from "@/words/time";
import { dotted, t } from "@/words/words.svelte";

const USES = ["loaded", "recalled", "read", "cited"] as const;

/** "Claude Code learned this on Nov 2 in shop, after you said:" */
export function sentenceOf(what: "learned" | "changed" | "made-change", origin: Origin): string {
  const { agent, manner, project, prompt } = origin;
  const day = date(origin.time);
  const occasion = project ? t("origin-day-in", { day, project }) : t("origin-day", { day });
  return t(`origin-${what}`, { agent, manner, occasion, prompt: prompt ? "known" : "unknown" });
}

/** "Read twice · Cited once". Empty if no use shows. */
export function countsOf(usage: Usage): string {
  return dotted(...USES.map((how) => usage[how] > 0 && t(`origin-use-${how}`, { count: usage[how] })));
}

export function usesOf(usage: Usage): string {
  const count = usage.conversations;
  if (!usage.last) return t("origin-use-none", { count });
  return dotted(
    countsOf(usage),
    t("origin-use-last", { day: date(usage.last) }),
    t("origin-use-over", { count }),
  );
}

/** What a row of the Library says of itself while the list is by use. */
export function standingOf(usage: Usage): string {
  const unseen = usage.conversations > 0 && t("origin-use-unseen", { count: usage.conversations });
  return countsOf(usage) || unseen || "";
}

/** A message, with the words marked that the core marked in its snippet. */
export function marked(text: string, words: string[]): Marked[] {
  if (words.length === 0) return [{ text, hit: false }];
  const literals = words
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const parts = text.split(new RegExp(`(${literals.join("|")})`, "i"));
  return parts.map((text, nth) => ({ text, hit: nth % 2 === 1 }));
}
