import { basename } from "node:path";
import type { Profile } from "../binaries.ts";
import { Home } from "../home.ts";
import * as at from "../layout.ts";
import * as evolve from "./evolve.ts";
import { graph } from "./graph.ts";
import { writeNoteStore, type NoteStore } from "./notes.ts";
import { Prose } from "./prose.ts";
import { portion, Random, times } from "./random.ts";

export const SIZES = ["small", "usual", "large"] as const;
export type Size = (typeof SIZES)[number];

/** Totals over a home, for each size: about 300 items, 10,000 and 100,000. */
const TOTALS = {
  projects: [3, 20, 200],
  days: [14, 365, 365],
  // 184 notes make an index of 195 lines. An index is capped, so large has more stores, not bigger ones.
  globalNotes: [20, 184, 184],
  projectNotes: [40, 1320, 14_856],
  dailyLogs: [70, 3300, 33_000],
  projectLogs: [45, 2200, 22_000],
  projectFacts: [15, 400, 4000],
  globalFacts: [20, 250, 2500],
  todos: [20, 200, 2000],
  suggestions: [10, 100, 1000],
  skills: [5, 50, 500],
  entities: [60, 2000, 20_000],
};

export type Totals = Record<keyof typeof TOTALS, number>;

function writeNotes(home: Home, prose: Prose, total: Totals, projects: string[]): void {
  const global = { folder: at.GLOBAL_NOTES, notes: total.globalNotes };
  writeNoteStore(home, prose, { ...global, owner: "engramory", scope: "global" });
  const stores: Pick<NoteStore, "folder" | "owner">[] = [];
  for (const [i, project] of projects.entries()) {
    stores.push({ folder: at.claudeProject(project), owner: "claude" });
    if (i % 3 !== 0) continue;
    stores.push({ folder: `${project}/.engramory-memory`, owner: "engramory" });
    home.write(`${project}/.gitignore`, "/.engramory-memory/\n");
  }
  for (const [i, store] of stores.entries()) {
    writeNoteStore(home, prose, {
      ...store,
      scope: "repo",
      notes: portion(total.projectNotes, stores.length, i),
    });
  }
}

function writeTracks(home: Home, prose: Prose, total: Totals, projects: string[]): void {
  const track = (path: string, count: number, entry: () => string, header = "") =>
    home.write(path, header + at.joinEntries(times(count, entry).sort()));
  const todos = (path: string, count: number) =>
    track(path, count, () => evolve.todo(prose), `<!--\nTodos\n-->\n${at.DELIMITER}`);

  for (const [name, share] of Object.entries({ MEMORY: 3, USER: 1, "MEMORY-archive": 1 })) {
    track(`${at.EVOLVE}/${name}.md`, (total.globalFacts * share) / 5, () => evolve.fact(prose, "global"));
  }
  for (const name of ["TODOS-life", "TODOS-work", `daily/${prose.date(0)}.todo`]) {
    todos(`${at.EVOLVE}/${name}.md`, total.todos / 10);
  }
  for (const [i, project] of projects.entries()) {
    const folder = at.evolveProject(project);
    const share = (count: number) => portion(count, projects.length, i);
    track(`${folder}/KEY.md`, share(total.projectFacts), () => evolve.fact(prose, "project"));
    track(`${folder}/MEMORY.md`, share(total.projectLogs), () => evolve.projectLog(prose));
    todos(`${folder}/TODOS.md`, share((total.todos * 7) / 10));
  }
  for (let day = 0; day < total.days; day++) {
    const entry = () => evolve.dailyLog(prose, basename(prose.random.pick(projects)));
    track(`${at.EVOLVE}/daily/${prose.date(day)}.md`, portion(total.dailyLogs, total.days, day), entry);
  }
  const queue = times(total.suggestions, () => evolve.suggestion(prose, prose.random.pick(projects)));
  home.write(at.QUEUE, at.jsonLines(queue.sort((a, b) => a.time.localeCompare(b.time))));
  home.write(`${at.EVOLVE}/scratch.md`, `# Scratch\n\n${prose.paragraph()}\n`);
}

function writeSkills(home: Home, prose: Prose, count: number): void {
  for (let i = 0; i < count; i++) {
    const name = prose.slug();
    const library = i % 5 === 0 ? `${at.EVOLVE}/pending-skills` : at.SKILLS;
    home.write(`${library}/${name}/SKILL.md`, evolve.skill(prose, name));
  }
}

/** A home with every kind of memory, dated up to today. The same size and seed give the same text. */
export function generatedHome(size: Size, seed = 1, profile?: Profile, except?: Partial<Totals>): Home {
  const column = SIZES.indexOf(size);
  const usual = Object.entries(TOTALS).map(([name, row]) => [name, row[column]]);
  const total = { ...Object.fromEntries(usual), ...except } as Totals;
  const home = new Home(profile);
  const prose = new Prose(new Random(seed), total.days, new Date());
  const projects = times(total.projects, () =>
    home.addProject(prose.slug(), prose.random.pick(evolve.BRANCHES)),
  );
  writeNotes(home, prose, total, projects);
  writeTracks(home, prose, total, projects);
  writeSkills(home, prose, total.skills);
  home.write(at.GRAPH, graph(prose, total.entities));
  return home;
}
