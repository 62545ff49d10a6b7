import assert from "node:assert/strict";
import { medians, milliseconds } from "../measure.ts";
import { type Group, plain } from "../row.ts";

const FILE = ".codex/memories/MEMORY.md";
const FACTS_IN_A_GROUP = 20;

function taskGroup(group: number): string {
  const facts = Array.from(
    { length: FACTS_IN_A_GROUP },
    (_, fact) =>
      `- Step ${fact} of job ${group} waits for the one before it, and may be run again [Task 1]\n`,
  );
  return `# Task Group: job ${group}\n\napplies_to: cwd=/work/job-${group % 20}\n\n## Reusable knowledge\n\n${facts.join("")}\n`;
}

/** Reading and correcting a memory of free Markdown, of which Codex's grows largest. */
export const markdown: Group = async ({ home, size, runs }) => {
  const groups = size === "large" ? 250 : 25;
  home.write(FILE, Array.from({ length: groups }, (_, group) => taskGroup(group)).join(""));
  home.memtend("log");
  const list = () => home.json<{ id: string }[]>("list", "--store", home.path(FILE));
  const facts = list();
  assert.equal(facts.length, groups * FACTS_IN_A_GROUP);
  return plain(
    await medians(runs, () => {
      const fact = facts.pop();
      assert(fact);
      return {
        "List Codex's facts": milliseconds(list),
        "Correct one, with its note": milliseconds(() =>
          home.memtend("edit", fact.id, "--text", `Now ${fact.id}`),
        ),
      };
    }),
  );
};
