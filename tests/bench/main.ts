// The benchmark behind `scripts/bench`. To measure something new, add a module to `groups/` that
// exports a `Group` under the module's own name and, unless they are usual and large, its `HOMES`.
import { readdirSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { makeHome, SHAPES, type Shape } from "./homes.ts";
import type { Group } from "./row.ts";
import { table, type Result } from "./table.ts";

const GROUP_NAMES = readdirSync(new URL("groups", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));

const USAGE = `Usage: scripts/bench [OPTIONS]

  --only GROUP,…   of ${GROUP_NAMES.join(", ")}
  --home HOME,…    of ${SHAPES.join(", ")} (default: each group's own)
  --seed N         for the generated homes (default: 1)
  --runs N         behind each median (default: 5)
  --idle SECONDS   how long to watch the idle app (default: 60)
  --evolve DIR     a checkout of csyangwen/dsh-memory-evolve, to time as a peer
  --engramory DIR  a checkout of tinqiao-oss/engramory, likewise
  --agentsview BIN the program of the PyPI package agentsview, likewise
  --debug          use debug builds, to try the benchmark itself`;

function refuse(problem: string): never {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(64);
}

function someOf<Name extends string>(known: readonly Name[], list: string): Name[] {
  return list.split(",").map((name) => known.find((one) => one === name) ?? refuse(`Unknown name: ${name}`));
}

function count(text: string): number {
  return /^[1-9]\d*$/.test(text) ? Number(text) : refuse(`Not a positive whole number: ${text}`);
}

function readOptions() {
  const text = (fallback: string) => ({ type: "string", default: fallback }) as const;
  const flag = { type: "boolean" } as const;
  const options = {
    only: text(GROUP_NAMES.join()),
    home: { type: "string" },
    seed: text("1"),
    runs: text("5"),
    idle: text("60"),
    evolve: { type: "string" },
    engramory: { type: "string" },
    agentsview: { type: "string" },
    debug: flag,
    help: flag,
  } as const;
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    refuse(String(error));
  }
}

const options = readOptions();
if (options.help) {
  console.log(USAGE);
  process.exit();
}
const groups = someOf(GROUP_NAMES, options.only);
const chosen = options.home === undefined ? undefined : someOf(SHAPES, options.home);
const [seed, runs, idleSeconds] = [count(options.seed), count(options.runs), count(options.idle)];
const { evolve, engramory, agentsview } = options;
const profile = options.debug ? "debug" : "release";

const results: Result[] = [];
for (const name of groups) {
  const module = (await import(`./groups/${name}.ts`)) as Record<string, Group> & { HOMES?: Shape[] };
  const group = module[name] ?? refuse(`groups/${name}.ts does not export ${name}`);
  for (const size of chosen ?? module.HOMES ?? (["usual", "large"] as const)) {
    console.error(`==> ${name}, on the home "${size}"`);
    const home = makeHome(size, seed, profile);
    try {
      const rows = await group({ home, size, seed, runs, idleSeconds, evolve, engramory, agentsview });
      results.push(...rows.map((row) => ({ ...row, size })));
      for (const { work, value, peer } of rows)
        console.error(`    ${work}: ${value.toFixed(1)}${peer ? ` beside ${peer.value.toFixed(1)}` : ""}`);
    } catch (error) {
      console.error(error);
      process.exitCode = 1;
    }
    home.remove(".");
  }
}

const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(
  `Medians of at least ${runs} runs, but memory and idling once. Seed ${seed}; ${profile} builds; ${machine}.\n`,
);
console.log(table(results));
if (!evolve) console.log("\nMemory Evolve was left out: give the path of a checkout with `--evolve DIR`.");
if (!engramory) console.log("\nEngramory was left out: give the path of a checkout with `--engramory DIR`.");
if (!agentsview)
  console.log("\nagentsview was left out: give the path of its program with `--agentsview BIN`.");
