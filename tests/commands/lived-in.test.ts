// Fixes and compaction on stores that are as untidy as real ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { writeLivedInStore } from "../support/generate/lived-in.ts";
import { Prose } from "../support/generate/prose.ts";
import { emptyHome, Random } from "../support/index.ts";

const FOLDER = ".claude/agent-memory/potter";
const INDEX = `${FOLDER}/MEMORY.md`;

function livedIn(seed: number, sections: number) {
  const home = emptyHome();
  const store = writeLivedInStore(home, new Prose(new Random(seed), 90, new Date()), FOLDER, sections);
  return { home, store };
}

test("doctor reports the conflict copies and no note that can be found, and its fixes revive nothing", () => {
  for (const seed of [1, 2, 3]) {
    const { home, store } = livedIn(seed, 6);
    const before = home.read(INDEX);
    const { stdout } = home.run(["--json", "doctor", "--fix"]);
    const findings = JSON.parse(stdout) as { kind: string; severity: string; path: string }[];
    const issues = findings.filter(({ severity }) => severity === "issue");
    assert.deepEqual(
      issues.map(({ kind, path }) => `${kind} ${path}`).sort(),
      store.conflictCopies.map((name) => `conflict-copy ${home.path(`${FOLDER}/${name}`)}`).sort(),
    );
    assert.equal(home.read(INDEX), before);
  }
});

test("compact reaches a named size, keeps the rules and tears no table or paragraph", () => {
  for (const seed of [1, 2, 3]) {
    const { home, store } = livedIn(seed, 24);
    const before = home.snapshot();
    const args = ["compact", home.path(FOLDER), "--lines", "100"];
    assert(home.json<{ reached: boolean }>(...args).reached);
    for (const rule of store.rules) assert(home.read(INDEX).includes(rule), rule);
    const texts = Object.values(home.snapshot()).join("\n");
    for (const block of store.blocks.filter((one) => !one.startsWith("- "))) {
      assert(texts.replaceAll("](archive/", "](").includes(block), block);
    }
    home.memtend("undo");
    assert.deepEqual(home.snapshot(), before);
  }
});
