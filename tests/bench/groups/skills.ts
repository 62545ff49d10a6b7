import assert from "node:assert/strict";
import { medians, milliseconds } from "../measure.ts";
import type { Group } from "../row.ts";

/** Each as a whole process. Enabling puts the skill back as it was. */
export const skills: Group = async ({ home, runs }) => {
  const skill = home.json<{ id: string; state: string }[]>("skill").find(({ state }) => state === "on");
  assert(skill);
  const timeOf = (...args: string[]) => milliseconds(() => home.memtend("skill", ...args));
  const figures = await medians(runs, () => ({
    list: timeOf("list"),
    disable: timeOf("disable", skill.id),
    enable: timeOf("enable", skill.id),
  }));
  return Object.entries(figures).map(([verb, value]) => ({
    work: `\`memtend skill ${verb}\``,
    value,
    unit: "ms",
  }));
};
