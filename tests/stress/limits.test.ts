// Files made to exhaust a reader. Each command runs under caps on memory and processor time, and is killed at either.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { HISTORY, MEMORY, note, type Status, USER } from "../commands/steps.ts";
import {
  binary,
  emptyHome,
  EVOLVE,
  GLOBAL_NOTES,
  GRAPH,
  type Home,
  QUEUE,
  run,
  succeeded,
} from "../support/index.ts";

const linux = { skip: process.platform !== "linux" && "needs prlimit" };
const MIB = 1 << 20;

function capped(home: Home, ...args: string[]) {
  const command = [binary("memtend"), "--home", home.root, "--json", ...args];
  // Each thread's stack counts as memory, so the number of cores must not decide the outcome.
  return run("prlimit", [`--data=${128 * MIB}`, "--cpu=5", ...command], home.root, {
    env: { RAYON_NUM_THREADS: "2" },
  });
}

/** Reads the home in every way, and gives all that was printed with what was found wrong. */
function survey(home: Home): { printed: string; findings: Map<string, string> } {
  home.write(`${GLOBAL_NOTES}/sound.md`, note("sound", "A sound note"));
  const printed = ["list", "inbox", "log", "store"]
    .map((command) => succeeded(capped(home, command)))
    .join("");
  assert.match(printed, /A sound note/);
  const { findings } = JSON.parse(succeeded(capped(home, "status"))) as Status;
  return { printed, findings: new Map(findings.map(({ path, message }) => [path, message])) };
}

test("a file past its limit is refused with its name and the number", linux, () => {
  const home = emptyHome();
  const limits = {
    [`${GLOBAL_NOTES}/big.md`]: 4 * MIB,
    [`${GLOBAL_NOTES}/MEMORY.md`]: 4 * MIB,
    [`${EVOLVE}/pending-skills/big/SKILL.md`]: 4 * MIB,
    [`${EVOLVE}/scratch.md`]: MIB / 2,
    [MEMORY]: 256 * MIB,
    [QUEUE]: 256 * MIB,
    [GRAPH]: 256 * MIB,
  };
  for (const [path, limit] of Object.entries(limits)) {
    home.write(path, "");
    truncateSync(home.path(path), limit + 1);
  }
  const { findings } = survey(home);
  assert.match(capped(home, "add", "More").stdout, /"code":"too_large"/);
  assert.match(capped(home, "scratch", "set", "Over it").stdout, /"code":"too_large"/);
  assert.equal(capped(home, "check", `${GLOBAL_NOTES}/MEMORY.md`).status, 66);
  for (const [path, limit] of Object.entries(limits)) {
    assert.match(
      findings.get(home.path(path)) ?? `no finding for ${path}`,
      new RegExp(`limit of ${limit} bytes`),
    );
    assert.equal(statSync(home.path(path)).size, limit + 1);
  }
});

test("deep nesting and a bomb of aliases are findings", linux, () => {
  const home = emptyHome();
  const deep = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
  const bomb = Array.from({ length: 40 }, (_, i) => `- &a${i + 1} [*a${i}, *a${i}, *a${i}]\n`);
  const files = {
    [QUEUE]: `{"target":"memory","content":"Deep","extra":${deep}}\n`,
    [GRAPH]: `{"type":"entity","name":"A","entityType":"t","observations":[]}\n{"extra":${deep}}\n`,
    ".dsh/cordis.patch.yml": deep,
    ".dsh/profiles/web/cordis.patch.yml": `- &a0 [x]\n${bomb.join("")}`,
  };
  for (const [path, content] of Object.entries(files)) home.write(path, content);
  home.write(".dsh/profiles/web/package.json", "{}");
  const { findings } = survey(home);
  assert.deepEqual(
    Object.keys(files).filter((path) => !findings.has(home.path(path))),
    [],
  );
});

test("a FIFO, a device, a loop of links and a link out of the store neither hang nor leak", linux, () => {
  const home = emptyHome();
  const secret = "what the store must never reach";
  home.write("outside/private.md", secret);
  home.write(`${GLOBAL_NOTES}/MEMORY.md`, "- [Out](../../outside/private.md) — a pointer out\n");
  home.write(`${EVOLVE}/pending-skills/leaky/SKILL.md`, "---\nname: leaky\ndescription: Leaks\n---\n");
  for (const path of [`${GLOBAL_NOTES}/pipe.md`, MEMORY, QUEUE]) execFileSync("mkfifo", [home.path(path)]);
  const links = {
    [`${GLOBAL_NOTES}/out.md`]: home.path("outside/private.md"),
    [`${GLOBAL_NOTES}/elsewhere`]: home.path("outside"),
    [`${GLOBAL_NOTES}/a.md`]: "b.md",
    [`${GLOBAL_NOTES}/b.md`]: "a.md",
    [`${GLOBAL_NOTES}/again`]: ".",
    [`${EVOLVE}/pending-skills/leaky/key.md`]: home.path("outside/private.md"),
    [USER]: "/dev/zero",
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, home.path(path));

  const { printed, findings } = survey(home);
  for (const path of [
    `${GLOBAL_NOTES}/pipe.md`,
    `${GLOBAL_NOTES}/out.md`,
    `${GLOBAL_NOTES}/a.md`,
    MEMORY,
    USER,
  ]) {
    assert(findings.has(home.path(path)), `no finding for ${path}`);
  }
  const shown = (JSON.parse(succeeded(capped(home, "list"))) as { id: string }[]).map(({ id }) =>
    succeeded(capped(home, "show", id)),
  );
  const data = home.path(dirname(HISTORY));
  const kept = readdirSync(data).map((name) => readFileSync(join(data, name), "latin1"));
  assert(![printed, ...shown, ...kept].some((text) => text.includes(secret)));
  assert.match(capped(home, "add", "More").stdout, /"code":"not_a_file"/);
  assert.equal(capped(home, "check", MEMORY).status, 66);
  assert(lstatSync(home.path(MEMORY)).isFIFO());
});
