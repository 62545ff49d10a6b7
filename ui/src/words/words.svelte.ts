import { FluentBundle, FluentResource } from "@fluent/bundle";
import type { Arg, Language, Phrase, Refusal } from "@/api/bindings";

// What only the command or the tray says stays out of the page.
const FILES = import.meta.glob<string>(["../../../locales/*/*.ftl", "!**/commands*.ftl", "!**/tray.ftl"], {
  query: "?raw",
  import: "default",
  eager: true,
});

/** A message starts with its id at the start of a line, and ends where the next begins. */
function sourcesOf(language: Language): Map<string, string> {
  const messages = Object.entries(FILES).flatMap(([path, file]) =>
    path.includes(`/${language}/`) ? file.split(/\n(?=[a-z])/) : [],
  );
  return new Map(messages.map((message) => [message.slice(0, message.indexOf(" ")), message]));
}

let current = $state<Language>("en");
const sources = $derived(sourcesOf(current));
const bundle = $derived(new FluentBundle(current, { useIsolating: false }));
const numbers = $derived(new Intl.NumberFormat(current));

export function language(): Language {
  return current;
}

export function setLanguage(language: Language): void {
  current = language;
  document.documentElement.lang = language;
}

/** A message is parsed when first said, since the first screen needs one in twenty. */
function patternOf(key: string) {
  if (!bundle.hasMessage(key)) bundle.addResource(new FluentResource(sources.get(key) ?? ""));
  return bundle.getMessage(key)?.value;
}

/** The message `key` in the person's language. An argument may be a phrase itself. */
export function t(key: string, args: Record<string, Arg | undefined> = {}): string {
  const pattern = patternOf(key) ?? key;
  if (typeof pattern === "string") return pattern;
  const worded = Object.entries(args).map(([name, arg]) => [name, typeof arg === "object" ? say(arg) : arg]);
  return bundle.formatPattern(pattern, Object.fromEntries(worded), []);
}

export function say({ key, args }: Phrase): string {
  return t(key, args);
}

export function explain({ code, ...args }: Refusal): string {
  return t(`refusal-${code}`, "conflict" in args ? {} : args);
}

/** An owner goes by its product's name, unless it is a sort of file that many agents share. */
export function ownerName(name: string): string {
  return t("ui-owner", { name, sort: name.replaceAll(" ", "-") });
}

export function number(value: number): string {
  return numbers.format(value);
}

/** A whole number as people type it, with thousands marked or in full-width digits. NaN if it is none. */
export function wholeNumber(typed: string): number {
  const digits = typed.normalize("NFKC").trim();
  return /^\d{1,3}([, ]\d{3})+$|^\d+$/.test(digits) ? Number(digits.replace(/\D/g, "")) : NaN;
}

/** "shop · Project facts". Parts that are missing are left out, and so is "Global" beside "Global facts". */
export function dotted(...parts: (Phrase | string | false | null | undefined)[]): string {
  const namesGlobal = parts.some((part) => isPhrase(part) && isGlobalFacts(part));
  return parts
    .filter((part) => !(namesGlobal && isPhrase(part) && part.key === "place-global"))
    .flatMap((part) => (isPhrase(part) ? say(part) : part || []))
    .join(" · ");
}

function isPhrase(part: unknown): part is Phrase {
  return typeof part === "object" && part !== null;
}

/** A store's name may be wrapped in one that adds its agent. */
function isGlobalFacts({ key, args }: Phrase): boolean {
  return key === "store-global_facts" || (isPhrase(args.name) && isGlobalFacts(args.name));
}

export function bytes(count: number): string {
  const [unit, size] = count < 2 ** 20 ? ["kibibytes", 2 ** 10] : ["mebibytes", 2 ** 20];
  return t(`ui-${unit}`, { count: Math.ceil((count / size) * 10) / 10 });
}
