// The homes that are timed: three sizes, and small ones in which one thing has grown out of all proportion.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import type { Profile } from "../support/binaries.ts";
import { projectLog } from "../support/generate/evolve.ts";
import { generatedHome, SIZES, type Totals } from "../support/generate/home.ts";
import { Prose } from "../support/generate/prose.ts";
import { Random } from "../support/generate/random.ts";
import { evolveProject, GLOBAL_NOTES, GRAPH, joinEntries, jsonLines, type Home } from "../support/index.ts";

interface Lopsided {
  totals?: Partial<Totals>;
  grow?: (home: Home, prose: Prose) => void;
}

/** A word that only the 4 MiB note has. */
export const LONG_NOTE = "leviathan";
const HUB_RELATIONS = 10_000;
const OPERATIONS = 100_000;

/** Texts from `next`, of at most this many bytes together. */
function upTo(bytes: number, next: () => string): string[] {
  const texts: string[] = [];
  for (let text = next(); (bytes -= Buffer.byteLength(text) + 4) > 0; text = next()) texts.push(text);
  return texts;
}

export function firstProject(home: Home): string {
  return home.path(`code/${readdirSync(home.path("code"))[0]}`);
}

/** Making each operation would take many minutes, so the history's own rows are copied. */
function repeatOperations(home: Home): void {
  for (let nth = 0; nth < 10; nth++) home.memtend("add", `Fact ${nth} of the long history.`);
  const file = home.path(".local/share/memtend/history.sqlite");
  const copies = `generate_series(10, ${OPERATIONS - 10}, 10)`;
  execFileSync("sqlite3", [
    file,
    `BEGIN;
    INSERT INTO operation SELECT id + value, time, iif(id % 2, actor, 'outside'), summary, sample, weight,
      undoes, undone_by, part, progress, conflict FROM ${copies}, operation WHERE id <= 10;
    INSERT INTO change SELECT NULL, operation + value, part, wave, store, path, watched,
      before_mode, before, after_mode, after FROM ${copies}, change WHERE operation <= 10 ORDER BY 2;
    INSERT INTO lineage SELECT operation + value, part, NULL, lower(hex(randomblob(8)))
      FROM ${copies}, lineage WHERE operation <= 10;
    COMMIT;`,
  ]);
}

const LOPSIDED = {
  queue: { totals: { suggestions: 5000 } },
  note: {
    grow(home, prose) {
      const name = readdirSync(home.path(GLOBAL_NOTES)).find((name) => name !== "MEMORY.md");
      const paragraphs = upTo(2 ** 22 - 2 ** 13, () => prose.paragraph());
      home.append(`${GLOBAL_NOTES}/${name}`, `\n${LONG_NOTE}\n\n${paragraphs.join("\n\n")}\n`);
    },
  },
  graph: {
    totals: { entities: 100_000 },
    grow(home) {
      const lines = home.read(GRAPH).split("\n", HUB_RELATIONS + 1);
      const [hub, ...others] = lines.map((line) => (JSON.parse(line) as { name: string }).name);
      const relations = others.map((from) => ({ type: "relation", from, to: hub, relationType: "feeds" }));
      home.append(GRAPH, `\n${jsonLines(relations)}`);
    },
  },
  log: {
    grow(home, prose) {
      const entries = upTo(20e6, () => projectLog(prose));
      home.write(`${evolveProject(firstProject(home))}/MEMORY.md`, joinEntries(entries.sort()));
    },
  },
  projects: {
    totals: { projects: 2000, projectNotes: 5400, projectLogs: 4000, projectFacts: 2000, todos: 2860 },
  },
  history: { grow: repeatOperations },
} satisfies Record<string, Lopsided>;

export const SHAPES = [...SIZES, ...(Object.keys(LOPSIDED) as (keyof typeof LOPSIDED)[])];
export type Shape = (typeof SHAPES)[number];

/** With Memtend's first snapshot already taken. */
export function makeHome(shape: Shape, seed: number, profile: Profile): Home {
  const size = SIZES.find((size) => size === shape);
  const { totals, grow }: Lopsided = size ? {} : LOPSIDED[shape as keyof typeof LOPSIDED];
  const home = generatedHome(size ?? "small", seed, profile, totals);
  grow?.(home, new Prose(new Random(~seed), 365, new Date()));
  home.memtend("log");
  return home;
}
