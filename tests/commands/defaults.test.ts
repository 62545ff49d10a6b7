// What a command takes for meant: the project, the agent, and the item behind a name.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sampleHome, succeeded } from "../support/index.ts";
import { ClaudeHome, needsTerminal } from "./one-agent.ts";
import { find, inbox, type Item, list, MEMORY, refused, seen } from "./steps.ts";

const firstLine = (text: string) => text.split("\n")[0];

test("with no command it prints the status, summary first", () => {
  const home = new ClaudeHome();
  assert.equal(home.memtend(), home.memtend("status"));
  assert.equal(firstLine(home.memtend()), "3 memories in 2 projects. Claude Code");
  assert.deepEqual(home.json(), home.json("status"));
});

test("an item answers to the start of its id, its file name, its title and its path", () => {
  const home = new ClaudeHome();
  const { id, path } = find(list(home), "port 5433");
  for (const name of [
    id.slice(0, 10),
    id.slice(0, 10).toUpperCase(),
    "staging",
    "staging.md",
    "staging DATABASE",
    path,
  ])
    assert.equal(home.json<Item>("show", name).id, id, name);
  refused(home, "not_found", ["delete", id.slice(0, 3)]);
  refused(home, "not_found", ["delete", "stag"]);
});

test("a name that could mean several lists them and changes nothing", () => {
  const home = new ClaudeHome();
  // Items of one store share the first four digits.
  for (const name of ["deploy", find(list(home), "port 5433").id.slice(0, 4)])
    refused(home, "ambiguous", ["delete", name]);
  const { stderr } = home.run(["delete", "deploy"]);
  for (const project of ["shop", "blog"])
    assert.match(stderr, new RegExp(`\\w{16} +${project} · Claude Code notes · How to deploy`));
});

test("a name means this project's note, even once that is archived", () => {
  const home = new ClaudeHome();
  const inShop = (...args: string[]) => home.run(args, { cwd: home.path("code/shop/src") });
  assert.match(home.memtend("show", "deploy", "--project", "blog"), /A push publishes/);
  succeeded(inShop("archive", "deploy"));
  assert.equal(inShop("archive", "deploy").status, 1);
  assert.deepEqual(
    [home.exists(home.noteFile("shop", "deploy")), home.exists(home.noteFile("blog", "deploy"))],
    [false, true],
  );
  succeeded(inShop("restore", "deploy"));
  assert(home.exists(home.noteFile("shop", "deploy")));
});

test("a note that an agent deleted can be brought back by name", () => {
  const home = seen(new ClaudeHome());
  home.remove(home.noteFile("blog", "deploy"));
  assert.equal(inbox(home).length, 1);
  home.memtend("revert", "deploy");
  assert(home.exists(home.noteFile("blog", "deploy")));
});

test("accepting a deletion does not say that the note was kept", () => {
  const home = seen(new ClaudeHome());
  home.remove(home.noteFile("shop", "staging"));
  assert.match(home.memtend("keep", "--all"), /^Deletion of 1 note accepted in shop/);
});

test("with only Claude Code, add and context mean Claude Code", () => {
  const home = new ClaudeHome();
  const cwd = `${home.repository("new")}/src`;
  succeeded(home.run(["add", "Use pnpm.", "--name", "pnpm"], { cwd }));
  assert.match(home.read(home.noteFile("new", "pnpm")), /Use pnpm\./);
  succeeded(
    home.run(["add", "Use tabs.", "--name", "tabs", "--to", "notes"], { cwd: home.path("code/blog") }),
  );
  assert(home.exists(home.noteFile("blog", "tabs")));
  assert.match(succeeded(home.run(["context"], { cwd })), /Answer briefly[^]*pnpm\.md/);
  assert.match(refused(home, "invalid", ["add", "Nowhere"]), /only for projects/);
  assert(!home.exists(".dsh"));
});

test("with dsh as well, they still mean dsh", () => {
  const home = sampleHome("evolve", "claude-code");
  const cwd = home.addProject("app");
  succeeded(home.run(["add", "Use pnpm."], { cwd }));
  assert.match(home.read(MEMORY), /Use pnpm\./);
  assert.equal(home.json<{ agent: string }>("context").agent, "dsh");
});

test("a terminal in a project keeps to it, and a script there does not", needsTerminal, () => {
  const home = new ClaudeHome();
  const { stdout } = home.atTerminal("code/shop/src", "list");
  assert.match(stdout, /^3 items\n.*shop.*--all-projects adds 1 more[^]*CLAUDE\.md[^]*Staging database/);
  assert.doesNotMatch(stdout, /blog/);
  for (const args of ["list --all-projects", "list | cat", "list --json"])
    assert.match(home.atTerminal("code/shop/src", args).stdout, /blog/, args);
  assert.match(home.atTerminal(".", "list").stdout, /blog/);
  assert.match(home.atTerminal("code/shop", "").stdout, /^2 memories in shop\.[^]*Nothing looks doubtful/);
  assert.match(home.atTerminal("code/shop", "search publishes").stdout, /^1 match\n[^]*blog/);
});

test("deciding on all at a terminal takes only what the inbox showed there", needsTerminal, () => {
  const home = seen(new ClaudeHome());
  for (const project of ["shop", "blog"]) home.addNote(project, "new", "New", `News of the ${project}.`);
  assert.match(home.atTerminal("code/shop", "inbox").stdout, /^1 thing is waiting/);
  assert.equal(home.atTerminal("code/shop", "reject --all").status, 0);
  assert.deepEqual(
    inbox(home).map((item) => item.path),
    [home.path(home.noteFile("blog", "new"))],
  );
});

test("doctor leads with the total, and shows a terminal only a few of a kind", needsTerminal, () => {
  const home = new ClaudeHome();
  for (let nth = 0; nth < 10; nth++)
    home.append(home.noteFile("shop", "MEMORY"), `- [Lost](lost-${nth}.md)\n`);
  const count = (text: string) => text.match(/broken-pointer/g)?.length;
  const brief = home.atTerminal(".", "doctor");
  assert.deepEqual([firstLine(brief.stdout), count(brief.stdout), brief.status], ["10 issues.", 3, 1]);
  assert.match(brief.stdout, /and 7 more like this/);
  assert.equal(count(home.atTerminal(".", "doctor --all").stdout), 10);
  assert.equal(count(home.run(["doctor"]).stdout), 10);
  const elsewhere = home.atTerminal("code/blog", "doctor");
  assert.deepEqual([firstLine(elsewhere.stdout), elsewhere.status], ["No issues.", 1]);
  assert.equal(home.run(["doctor", "--project", "blog"]).status, 0);
});

test("a finding names the agent, and answers to the start of its id", () => {
  const home = new ClaudeHome();
  home.addNote("shop", "taxes", undefined, "Prices include VAT at the customer's own rate.");
  const [finding] = JSON.parse(home.run(["doctor", "--json"]).stdout) as { id: string; message: string }[];
  assert.match(finding?.message ?? "", /^Claude Code can’t find this note/);
  home.memtend("doctor", "--apply", finding?.id.slice(0, 6) ?? "");
  assert.match(home.read(home.noteFile("shop", "MEMORY")), /taxes\.md/);
});

test("every command that duplicates recommends works", () => {
  const home = new ClaudeHome();
  for (const project of ["shop", "blog"])
    home.addNote(project, "commits", "Commits", "Leave the co-author line out of commit messages.");
  for (const name of ["vat", "tax"])
    home.addNote("shop", name, name, "Prices include VAT at the customer's rate.");
  const commands = home.memtend("duplicates").match(/(?<=memtend ).*/g) ?? [];
  assert.deepEqual(commands.map((command) => command.split(" ")[0]).sort(), ["duplicates", "promote"]);
  for (const command of commands) home.memtend(...command.split(" "));
  assert.equal(home.memtend("duplicates"), "No duplicates.\n");
  assert.match(home.read(".claude/CLAUDE.md"), /co-author|commits/);
});

test("help groups the commands and gives examples, in both languages", () => {
  const home = new ClaudeHome();
  assert.match(home.memtend("--help"), /First steps\n[^]*Find what is wrong\n +checkup /);
  assert.match(home.memtend("edit", "--help"), /Examples:\n +memtend edit /);
  assert.match(home.run(["--help"], { env: { LANG: "zh_CN.UTF-8" } }).stdout, /找出问题\n +checkup /);
});
