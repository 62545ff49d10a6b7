// The entries of Memory Evolve's files.
import type { Prose } from "./prose.ts";
import { times } from "./random.ts";

const STATUSES = ["pending", "pending", "doing", "done", "blocked", "cancelled"];
const TARGETS = Object.entries({ key: 9, memory: 5, user: 3, "todo-project": 2, "todo-work": 1 }).flatMap(
  ([target, weight]) => times(weight, () => target),
);

export const BRANCHES = ["main", "main", "main", "dev", "feature/search"];

export function fact(prose: Prose, of: "global" | "project"): string {
  const branch = of === "project" ? prose.sometimes(0.2, "[branch:main,dev] ") : "";
  const summary = of === "project" ? prose.sometimes(0.1, `[summary:${prose.line(3, 6)}]\n`) : "";
  return `[${prose.date()}] ${branch}${prose.sometimes(0.05, "[dsh-only] ")}${summary}${prose.paragraph()}`;
}

export function projectLog(prose: Prose): string {
  return `[${prose.date()} ${prose.clock()}] [git ${prose.random.pick(BRANCHES)}] ${prose.paragraph()}`;
}

export function dailyLog(prose: Prose, project: string): string {
  return `[${prose.clock()}] [git ${prose.random.pick(BRANCHES)}] [${project}] ${prose.paragraph()}`;
}

export function todo(prose: Prose): string {
  const { random } = prose;
  const age = random.between(0, 120);
  const status = random.pick(STATUSES);
  const tags = [
    `[${prose.date(age)} ${prose.clock()}] [id: ${random.hex()}]`,
    prose.sometimes(0.7, `[q${random.between(1, 4)}]`),
    prose.sometimes(0.5, `[due: ${prose.date(age - 14)}]`),
    `[status: ${status}]`,
    status === "done" ? `[done: ${prose.date(age)} 23:59]` : "",
  ];
  return `${tags.filter(Boolean).join(" ")}\n${prose.line(4, 14)}`;
}

export function suggestion(prose: Prose, cwd: string) {
  const { random } = prose;
  const time = `${prose.date(random.between(1, 14))}T${prose.clock()}:00.000Z`;
  return {
    time,
    sessionId: `session-${random.hex()}`,
    cwd,
    target: random.pick(TARGETS),
    content: prose.paragraph(),
    reason: prose.line(6, 16),
    hits: random.pick([1, 1, 1, 1, 2, 3]),
    firstSeen: time,
    lastSeen: time,
  };
}

export function skill(prose: Prose, name: string): string {
  const steps = times(12, (step) => `${step + 1}. ${prose.line(8, 30)}\n`);
  return `---\nname: ${name}\ndescription: ${prose.line(8, 20)}\n---\n\n# ${name}\n\n${steps.join("")}`;
}
