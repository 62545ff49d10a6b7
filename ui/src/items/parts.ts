/** About as much HTML as can be laid out between two keys. */
const PART = 20_000;
/** The core writes a tag that has no end as `<br />`, and `<` and `>` in text as entities. */
const TAG = /<(\/?)\w[^>]*?(\/?)>/g;
const VOID = /^<(br|hr|img|input)\b/;

/** Where the part that starts at `from` ends: after a line if one ends near, and never inside a tag, entity or character. */
function endOf(html: string, from: number): number {
  const part = html.slice(from, from + PART);
  if (part.length < PART) return html.length;
  const line = part.lastIndexOf("\n") + 1;
  const lines = line > PART / 2 ? part.slice(0, line) : part;
  const whole = lines.replace(/<[^>]*$|&#?\w*$|[\ud800-\udbff]$/, "").length;
  return whole > 0 ? from + whole : html.indexOf(">", from) + 1 || html.length;
}

/** The first `count` parts of the core's HTML. Each opens again the elements that the one before left open. */
export function partsOf(html: string, count: number): { parts: string[]; more: boolean } {
  const [parts, open]: [string[], string[]] = [[], []];
  let from = 0;
  while (from < html.length && parts.length < count) {
    const part = html.slice(from, endOf(html, from));
    parts.push(open.join("") + part);
    for (const [tag, closing, empty] of part.matchAll(TAG)) {
      if (closing) open.pop();
      else if (!empty && !VOID.test(tag)) open.push(tag);
    }
    from += part.length;
  }
  return { parts, more: from < html.length };
}
