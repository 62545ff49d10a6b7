// Titles and previews are the first words of a Markdown text, often cut off in the middle of some markup.
import type { Marked } from "@/api/bindings";

const CODE = /(`+[^`]*`+)/;
/** Each keeps its first group. An underscore inside a word, or a lone star, is no markup. */
const INLINE = [
  /!?\[([^[\]]*)\]\([^()]*(?:\)|…$)/g,
  /\[\[(?:[^[\]|]*\|)?([^[\]]+)\]\]/g,
  /(?<![\w*/])\*\*(?=[^\s*/.])([^*]*?)(?:\*\*|$)/g,
  /(?<![\w*/])\*(?=[^\s*/.])([^*]*[^\s*/])\*(?![\w*])/g,
  /(?<![\w/])_(?=[^\s_])([^_]*[^\s_])_(?!\w)/g,
];
const LINE_START = /^[ \t]*(?:(?:#{1,6}|[-*+]|>)[ \t]+|`{3}\w*$)+/gm;
/** Stands in for a piece of code while the rest is stripped. It is of Unicode's private use area. */
const HELD = "\uE000";

/** The words of a short Markdown text without its markup, on one line. Code stays as it is written. */
export function plain(markdown: string): string {
  const pieces = markdown.replaceAll(HELD, "").replace(LINE_START, "").split(CODE);
  const code = pieces.filter((_, nth) => nth % 2 === 1).map((piece) => piece.replace(/^`+|`+$/g, ""));
  let text = pieces.map((piece, nth) => (nth % 2 === 1 ? HELD : piece)).join("");
  for (const markup of INLINE) text = text.replace(markup, "$1");
  text = text.replaceAll(HELD, () => code.shift() ?? "");
  return text.replace(/\s+/g, " ").trim() || markdown;
}

/** Stands on either side of a search's match while the markup around it is stripped. */
const EDGE = "\uE001";

/** The same for a search's result. It stays as written if a match lies in the markup, such as a link's address. */
export function plainMarked(parts: Marked[]): Marked[] {
  const joined = parts.map(({ text, hit }) => (hit ? EDGE + text + EDGE : text)).join("");
  const pieces = plain(joined).split(EDGE);
  const stripped = pieces.map((text, nth) => ({ text, hit: nth % 2 === 1 }));
  const matches = (all: Marked[]) => JSON.stringify(all.filter(({ hit }) => hit).map(({ text }) => text));
  return matches(stripped) === matches(parts) ? stripped : parts;
}
