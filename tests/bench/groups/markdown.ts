import assert from "node:assert/strict";
import { times } from "../../support/generate/random.ts";
import type { Home } from "../../support/index.ts";
import { firstProject } from "../homes.ts";
import { medians, milliseconds } from "../measure.ts";
import { type Group, plain } from "../row.ts";

const FACTS_IN_A_GROUP = 20;

interface Memory {
  agent: string;
  name: string;
  file: string;
  /** One heading with its facts. */
  group(nth: number, facts: string[]): string;
}

const bullets = (facts: string[], mark = "") => facts.map((fact) => `- ${fact}${mark}\n`).join("");

const MEMORIES: Memory[] = [
  {
    agent: "codex",
    name: "Codex",
    file: ".codex/memories/MEMORY.md",
    group: (nth, facts) =>
      `# Task Group: job ${nth}\n\napplies_to: cwd=/work/job-${nth % 20}\n\n## Reusable knowledge\n\n${bullets(facts, " [Task 1]")}\n`,
  },
  {
    agent: "gemini",
    name: "Gemini CLI",
    file: ".gemini/tmp/first/memory/MEMORY.md",
    group: (nth, facts) => `## Job ${nth}\n\n${bullets(facts)}\n`,
  },
  {
    agent: "openclaw",
    name: "OpenClaw",
    file: ".openclaw/workspace/MEMORY.md",
    group: (nth, facts) =>
      `## Job ${nth}\n\n${bullets(facts, " [score=0.8 source=memory/2026-01-01.md:1-1]")}\n`,
  },
];

function fill(home: Home, memory: Memory, groups: number): void {
  const facts = (group: number) =>
    times(FACTS_IN_A_GROUP, (fact) => `Step ${fact} of job ${group} waits for the one before it`);
  home.write(memory.file, times(groups, (group) => memory.group(group, facts(group))).join(""));
}

/** Reading and correcting each memory of free Markdown, and its agent's view. */
export const markdown: Group = async ({ home, size, runs }) => {
  const groups = size === "large" ? 250 : 25;
  const project = firstProject(home);
  home.write(".gemini/tmp/first/.project_root", project);
  for (const memory of MEMORIES) fill(home, memory, groups);
  home.memtend("log");

  const rows = [];
  for (const { agent, name, file } of MEMORIES) {
    const list = () => home.json<{ id: string }[]>("list", "--store", home.path(file));
    const facts = list();
    assert.equal(facts.length, groups * FACTS_IN_A_GROUP);
    const figures = await medians(runs, () => {
      const { id } = facts.pop() ?? assert.fail();
      return {
        [`List ${name}'s facts`]: milliseconds(list),
        [`Correct one of ${name}'s facts`]: milliseconds(() =>
          home.memtend("edit", id, "--text", `Now ${id}`),
        ),
        [`\`context --agent ${agent}\``]: milliseconds(() =>
          home.memtend("context", project, "--agent", agent),
        ),
      };
    });
    rows.push(...plain(figures));
  }
  return rows;
};
