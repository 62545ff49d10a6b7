import { FluentBundle, FluentResource } from "@fluent/bundle";
import type { Arg, Language, Phrase, Refusal } from "@/api/bindings";

const SOURCES = import.meta.glob<string>("../../../locales/*/*.ftl", {
  query: "?raw",
  import: "default",
  eager: true,
});

function bundleOf(language: Language): FluentBundle {
  const bundle = new FluentBundle(language, { useIsolating: false });
  for (const [path, source] of Object.entries(SOURCES)) {
    if (path.includes(`/${language}/`)) bundle.addResource(new FluentResource(source));
  }
  return bundle;
}

let current = $state<Language>("en");
const bundle = $derived(bundleOf(current));
const numbers = $derived(new Intl.NumberFormat(current));

export function language(): Language {
  return current;
}

export function setLanguage(language: Language): void {
  current = language;
  document.documentElement.lang = language;
}

/** The message `key` in the person's language. An argument may be a phrase itself. */
export function t(key: string, args: Record<string, Arg | undefined> = {}): string {
  const pattern = bundle.getMessage(key)?.value;
  if (!pattern) return key;
  const worded = Object.entries(args).map(([name, arg]) => [name, typeof arg === "object" ? say(arg) : arg]);
  return bundle.formatPattern(pattern, Object.fromEntries(worded), []);
}

export function say({ key, args }: Phrase): string {
  return t(key, args);
}

export function explain({ code, ...args }: Refusal): string {
  return t(`refusal-${code}`, args);
}

export function number(value: number): string {
  return numbers.format(value);
}

/** "shop · Project facts". Parts that are missing are left out. */
export function dotted(...parts: (Phrase | string | false | null | undefined)[]): string {
  return parts.flatMap((part) => (!part ? [] : typeof part === "string" ? part : say(part))).join(" · ");
}

export function bytes(count: number): string {
  const [unit, size] = count < 2 ** 20 ? ["kibibytes", 2 ** 10] : ["mebibytes", 2 ** 20];
  return t(`ui-${unit}`, { count: Math.ceil((count / size) * 10) / 10 });
}
