import type { Home } from "../home.ts";
import type { Prose } from "./prose.ts";
import { times } from "./random.ts";

const TYPES = ["user", "feedback", "project", "reference"];
const TYPES_BY_FREQUENCY = [...TYPES, "reference", ...times(3, () => ["feedback", "project"]).flat()];

export interface NoteStore {
  folder: string;
  notes: number;
  owner: "engramory" | "claude";
  scope: "global" | "repo";
}

/** An index of `notes` + 11 lines, and its notes. */
export function writeNoteStore(home: Home, prose: Prose, { folder, notes, owner, scope }: NoteStore): void {
  const slugs = times(notes, () => prose.slug());
  const pointers = slugs.map((slug) => {
    const type = prose.random.pick(TYPES_BY_FREQUENCY);
    const [created, updated] = [prose.date(), prose.date()].sort();
    const fields = [`type: ${type}`, `scope: ${scope}`, `created: ${created}`, `updated: ${updated}`];
    const metadata = owner === "claude" ? ["metadata:", ...fields].join("\n  ") : fields.join("\n");
    const blocks = [
      `---\nname: ${slug}\ndescription: ${prose.line(5, 12)}\n${metadata}\n---`,
      prose.paragraph(),
    ];
    if (type === "feedback" || type === "project") {
      blocks.push(`**Why:** ${prose.line(8, 30)}`, `**How to apply:** ${prose.line(8, 30)}`);
    }
    if (prose.random.chance(0.4)) blocks.push(`See [[${prose.random.pick(slugs)}]].`);
    home.write(`${folder}/${slug}.md`, `${blocks.join("\n\n")}\n`);
    return { type, line: `- [${slug.replaceAll("-", " ")}](${slug}.md) — ${prose.line(4, 8)}` };
  });
  const sections = TYPES.flatMap((type) => [
    "",
    `## ${type}`,
    ...pointers.filter((pointer) => pointer.type === type).map((pointer) => pointer.line),
  ]);
  home.write(`${folder}/MEMORY.md`, ["# Memory", "", "> A line for each note.", ...sections, ""].join("\n"));
}
