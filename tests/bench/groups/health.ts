import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { median, medians, milliseconds } from "../measure.ts";
import { python } from "../python.ts";
import { type Group, timesFaster, under } from "../row.ts";

/** `doctor` beside Engramory's own, which checks one note store a run, and `duplicates`. */
export const health: Group = async ({ home, size, runs, engramory }) => {
  const stores = home.json<{ role: string; owner: string; path: string }[]>("store", "list");
  const noteStores = stores.filter(({ role, path }) => role === "notes" && existsSync(path));
  assert(noteStores.length > 0);

  const interpreter = engramory ? python() : "";
  function checkEach(checkout: string): void {
    for (const { owner, path } of noteStores) {
      const schema = owner === "Engramory" ? [] : ["--no-schema"];
      const { stdout } = spawnSync(interpreter, [
        join(checkout, "tools/engramory_doctor.py"),
        path,
        ...schema,
      ]);
      assert.match(String(stdout), /engramory-doctor/);
    }
  }

  // The peer's processes follow one another, and so are warm. Ours is timed so too, and once after the pause.
  const timeDoctor = () => milliseconds(() => home.memtend("doctor"));
  const { cold, doctor, peer, duplicates } = await medians(runs, () => ({
    cold: timeDoctor(),
    doctor: median([timeDoctor(), timeDoctor(), timeDoctor()]),
    duplicates: milliseconds(() => home.memtend("duplicates")),
    peer: engramory ? milliseconds(() => checkEach(engramory)) : 0,
  }));
  const theirs = engramory ? { name: "Engramory's doctor, once per note store", value: peer } : undefined;
  return [
    {
      work: "`memtend doctor`, every store",
      value: doctor,
      unit: "ms",
      peer: theirs,
      target: timesFaster(20),
    },
    { work: "`memtend doctor`, first run after a pause", value: cold, unit: "ms", peer: theirs },
    {
      work: "`memtend duplicates`, every store",
      value: duplicates,
      unit: "ms",
      target: under(size === "large" ? 3000 : 300),
    },
  ];
};
