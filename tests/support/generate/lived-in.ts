import type { Home } from "../home.ts";
import type { Prose } from "./prose.ts";
import { times } from "./random.ts";

/** What a lived-in store holds, by the way that an agent comes upon it. Names are from the store's folder. */
export interface LivedInStore {
  folder: string;
  /** Notes that the index leads to: by a pointer, through a hub note, or by naming them. */
  reachable: string[];
  /** Notes that were taken out of the index on purpose, and say so. */
  retired: string[];
  /** Copies that a sync tool left. */
  conflictCopies: string[];
  /** Files that are no notes. */
  sideFiles: string[];
  /** Pieces of the index that only make sense whole: tables, wrapped bullets and lines with a long hook. */
  blocks: string[];
  /** The standing rules at the top of the index. */
  rules: string[];
}

/** A Claude Code store as months of use leave one: its index is a document, and not a list of pointers. */
export function writeLivedInStore(home: Home, prose: Prose, folder: string, sections = 6): LivedInStore {
  const store: LivedInStore = {
    folder,
    reachable: [],
    retired: [],
    conflictCopies: [],
    sideFiles: [],
    blocks: [],
    rules: times(2, () => `- NEVER ${prose.line(4, 8)}`),
  };

  const write = (slug: string, body: string, description = prose.line(5, 12)) => {
    const type = prose.random.pick(["project", "project", "reference", "feedback"]);
    const fields = prose.random.chance(0.5) ? `type: ${type}` : `metadata: \n  type: ${type}`;
    home.write(
      `${folder}/${slug}.md`,
      `---\nname: ${slug}\ndescription: ${description}\n${fields}\n---\n\n${body}\n`,
    );
    return `${slug}.md`;
  };
  const note = (body = prose.paragraph(), slug = prose.slug()) => {
    store.reachable.push(write(slug, body));
    return slug;
  };
  const pointer = (slug = note()) => `[${slug.replaceAll("-", " ")}](${slug}.md)`;
  const whole = (block: string) => {
    store.blocks.push(block);
    return block;
  };

  const shapes = [
    () => `- ${pointer()} — ${prose.line(4, 8)}`,
    () => `- ${pointer()} · ${pointer()} · ${pointer()} — ${prose.line(4, 8)}`,
    () => whole(`- ${pointer()}: ${prose.line(8, 12)}\n  ${prose.line(8, 12)}\n  - ${prose.line(4, 8)}`),
    () => whole(`- ${pointer()} - APPROVED ${prose.date()}; ${prose.line(40, 50)}; but rollout is BLOCKED`),
    () => {
      const rows = times(3, () => `| ${prose.slug()} | ${prose.random.between(3000, 9000)} | ${pointer()} |`);
      return `\n${whole(["| Service | Port | More |", "| --- | --- | --- |", ...rows].join("\n"))}\n`;
    },
    () =>
      `- ${pointer(note(times(4, () => `- ${pointer()} — ${prose.line(4, 8)}`).join("\n")))} — All the others`,
    () => `\n${whole(`${prose.line(10, 16)}\n${prose.line(10, 16)} See \`${note()}\`.`)}\n`,
  ];
  const parts = ["# Project memory", "", "## ⭐ User Preferences", ...store.rules];
  for (let section = 0; section < sections; section++) {
    parts.push("", `## ${prose.slug()}`);
    // Every shape comes in turn, so that even a small store has them all.
    parts.push(...times(3, (nth) => shapes[(3 * section + nth) % shapes.length]?.() ?? ""));
  }
  times(2, (nth) => note(prose.paragraph(), `stage-${nth + 1}`));
  parts.push("", "Each stage has a note: `stage-*`.", "");
  const index = parts.join("\n").replaceAll("\n\n\n", "\n\n");
  home.write(`${folder}/MEMORY.md`, index);

  for (const status of ["SUPERSEDED", "RETIRED"]) {
    store.retired.push(
      write(prose.slug(), `**${status} ${prose.date()}.** ${prose.paragraph()}`, `${status}: an old plan`),
    );
  }
  const others = {
    conflictCopies: {
      "MEMORY (conflicted copy).md": `${index}- ${prose.line(4, 8)}\n`,
      "stage-1.sync-conflict-20260914-103000-ABCDEFG.md": `${prose.paragraph()}\n`,
    },
    sideFiles: { "todo.txt": `${prose.line(4, 8)}\n`, "data/ports.csv": "service,port\napi,8080\n" },
  };
  for (const sort of ["conflictCopies", "sideFiles"] as const) {
    for (const [name, text] of Object.entries(others[sort])) {
      home.write(`${folder}/${name}`, text);
      store[sort].push(name);
    }
  }
  return store;
}
