import { emptyApps, idlePercent, memtendApp } from "../apps.ts";
import { under, type Group } from "../row.ts";

export const idle: Group = async ({ home, idleSeconds }) => {
  const [[name, empty]] = emptyApps(home);
  const [value, peer] = await Promise.all([
    idlePercent(memtendApp(home), idleSeconds),
    idlePercent(empty, idleSeconds),
  ]);
  const work = `Idle for ${idleSeconds} s, window open`;
  return [{ work, value, unit: "% of a core", peer: { name, value: peer }, target: under(0.1) }];
};
