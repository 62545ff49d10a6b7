// Fixes and compaction on stores that are as untidy as real ones.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { writeLivedInStore } from "../support/generate/lived-in.ts";
import { Prose } from "../support/generate/prose.ts";
import { emptyHome, Random } from "../support/index.ts";

const FOLDER = ".claude/projects/-code-shop/memory";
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

test("safe fixes and compaction leave a store with room as it is", () => {
  for (const seed of [1, 2, 3]) {
    const { home } = livedIn(seed, 6);
    const before = home.snapshot();
    home.run(["doctor", "--fix"]);
    home.memtend("compact", home.path(FOLDER));
    assert.deepEqual(home.snapshot(), before);
  }
});

test("compacting a full store keeps its rules loaded and the words of each block together", () => {
  // A shortened entry keeps its link in the index, and its words go to the end of that note, unindented.
  const words = (text: string) =>
    text
      .replace(/^- \[[^\]]*\]\([^)]*\)(:| -) /, "")
      .replaceAll(/\]\([^)]*\)/g, "]")
      .replaceAll(/\n +/g, "\n");
  for (const seed of [1, 2, 3]) {
    const { home, store } = livedIn(seed, 24);
    assert(home.read(INDEX).split("\n").length > 200);
    home.memtend("compact", home.path(FOLDER));
    const index = home.read(INDEX);
    assert(index.split("\n").length <= 200);
    for (const rule of store.rules) assert(index.includes(rule), rule);
    const texts = readdirSync(home.path(FOLDER), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".md") && !store.conflictCopies.includes(name))
      .map((name) => words(home.read(`${FOLDER}/${name}`)));
    for (const block of store.blocks) {
      assert(
        texts.some((text) => text.includes(words(block))),
        block,
      );
    }
  }
});

test("a backup brings every file into an empty home", () => {
  const withoutModes = (files: Record<string, string>) =>
    Object.fromEntries(Object.entries(files).map(([path, file]) => [path, file.replace(/^\d+ /, "")]));
  for (const seed of [1, 2, 3]) {
    const { home } = livedIn(seed, 24);
    const other = emptyHome();
    const backup = emptyHome().path("backup.tar.gz");
    home.memtend("backup", backup);
    other.memtend("import", backup);
    assert.deepEqual(withoutModes(other.snapshot()), withoutModes(home.snapshot()));
  }
});
