import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome } from "../support/index.ts";
import { facts, find, list, log, MEMORY, refused, seen } from "./steps.ts";

const CODE = "The door code is quokka-4411";

function withQuote() {
  const home = emptyHome();
  home.write(MEMORY, `${CODE}\n§\nShe said: ${CODE}, twice\n`);
  return seen(home);
}

test("a text from standard input is shown line by line, and blanked only once confirmed", () => {
  const home = withQuote();
  home.memtend("todo", "add", "An older change");
  const { stdout } = home.run(["forget", "--text", "-", "--dry-run"], { input: "quokka-4411\n" });
  assert.match(stdout, /- The door code is quokka-4411\n\+ The door code is \(forgotten\)/);
  refused(home, "not_confirmed", ["forget", "--text", "-"], "quokka-4411\n");
  const done = home.run(["forget", "--text", "-", "--yes", "--json"], { input: "quokka-4411\n" });
  assert.doesNotMatch(done.stdout, /quokka/);
  assert.deepEqual(facts(home, MEMORY), [
    "The door code is (forgotten)",
    "She said: The door code is (forgotten), twice",
  ]);
  refused(home, "invalid", ["undo"]);
});

test("an item that quotes the forgotten one is named, and changes only with --also", () => {
  const home = withQuote();
  const all = list(home);
  const [item, quote] = [all.find(({ text }) => text === CODE)?.id ?? "", find(all, "She said").id];
  assert.match(home.memtend("forget", item, "--dry-run"), new RegExp(`--also ID ticks one\\n${quote}`));
  refused(home, "invalid", ["forget", item, "--yes", "--keep", "0123456789abcdef"]);
  home.memtend("forget", item, "--yes", "--also", quote);
  assert.deepEqual(facts(home, MEMORY), ["She said: (forgotten), twice"]);
  assert.match(home.memtend("log", `${log(home)[0]?.id}`), /has been forgotten/);
});

test("the inbox prints a credential masked", () => {
  const home = withQuote();
  home.append(MEMORY, `§\nCI pushes with ghp_${"a1B2c3".repeat(6)}\n`);
  const id = home.json<{ id: string }[]>("inbox")[0]?.id ?? "";
  for (const args of [["inbox"], ["inbox", "--json"], ["show", id]]) {
    assert.match(home.memtend(...args), /ghp_••••••/);
    assert.doesNotMatch(home.memtend(...args), /a1B2/);
  }
});
