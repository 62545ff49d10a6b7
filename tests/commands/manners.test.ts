// What holds for every command: options, exit codes, dry runs, and what reaches the terminal.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binary, emptyHome, REPOSITORY, run, sampleHome } from "../support/index.ts";
import { find, HISTORY, inbox, list, MEMORY, queue, refused, seen, status, texts } from "./steps.ts";

test("a usage error exits 64, and help exits 0", () => {
  const home = emptyHome();
  const wrong = [["nonsense"], ["list", "--kind", "x"], ["approve"], ["edit", "x"], ["check"], ["undo", "x"]];
  for (const args of wrong) assert.equal(home.run(args).status, 64, args.join(" "));
  assert.match(home.memtend("--help"), /approve .*keep/);
  assert.match(home.memtend("--version"), /^memtend \d/);
});

test("options stand before or after the command, and --home overrides the environment", () => {
  const [home, other] = [sampleHome("evolve"), emptyHome()];
  other.write("dsh/memories/MEMORY.md", "[2026-01-01] Elsewhere\n");
  const env = { DSH_HOME: other.path("dsh") };
  const memtend = (...args: string[]) => run(binary("memtend"), args, other.root, { env }).stdout;
  assert.deepEqual(JSON.parse(memtend("list", "--json", "--home", home.root)), list(home));
  assert.match(memtend("list"), /Elsewhere/);
});

test("looking at an empty home creates nothing for any agent", () => {
  const home = emptyHome();
  for (const command of ["list", "inbox", "log", "todo", "store"]) assert.deepEqual(home.json(command), []);
  assert.equal(status(home).waiting, 0);
  assert.match(home.memtend("status"), /store add/);
  assert.deepEqual(home.snapshot(), {});
  assert(!home.exists(".dsh"));
});

test("an id that names nothing is refused, however odd", () => {
  const home = sampleHome("evolve");
  for (const id of ["0123456789abcdef", "deadbeef", "", "../../etc/passwd", "记忆"]) {
    for (const command of ["show", "approve", "delete"]) refused(home, "not_found", [command, id]);
  }
  const { status, stdout, stderr } = home.run(["show", "nothing"]);
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /Nothing has the id or name “nothing”/);
});

test("a dry run shows the change and writes nothing, not even a history", () => {
  const home = sampleHome();
  const all = list(home);
  const [fact, wish] = [find(all, "runs Fedora").id, find(all, "port 5433").id];
  const before = home.snapshot();
  const writes = [
    ["approve", wish],
    ["reject", "--all"],
    ["later", wish],
    ["archive", fact],
    ["delete", fact],
    ["edit", fact, "--text", "New"],
    ["forget", fact],
    ["add", "New"],
    ["todo", "done", "3fa1c09e"],
    ["scratch", "set", "New"],
    ["store", "hide", "memory"],
    ["store", "add", "code"],
  ];
  for (const args of writes) assert.match(home.memtend(...args, "--dry-run"), /Dry run/, args.join(" "));
  assert.match(home.memtend("--dry-run", "approve", wish), /^\+ \[[\d-]+\] Local Postgres listens/m);
  assert.deepEqual(home.snapshot(), before);
  assert(!home.exists(join(HISTORY, "..")));
});

test("memory cannot steer the terminal", () => {
  const home = seen(sampleHome("evolve"));
  const hostile = "Red \x1b[31m title \x1b]0;x\x07 csi \u009b2J back\rspace \u202e turned";
  home.append(MEMORY, `§\n[2026-09-09] ${hostile}\n`);
  queue(home, [hostile]);
  const ids = inbox(home).filter((item) => item.text === hostile);
  assert.equal(ids.length, 2);
  home.memtend("scratch", "set", hostile);
  home.memtend("todo", "add", hostile);
  const commands = [["list"], ["inbox"], ["log"], ["todo"], ["scratch"], ["reject", "--all", "--dry-run"]];
  for (const args of [...commands, ...ids.map(({ id }) => ["show", id])]) {
    const [text, json] = [home.memtend(...args), home.memtend(...args, "--json")];
    assert.doesNotMatch((text + json).replaceAll("\n", ""), /[\p{Cc}\p{Cf}]/u, args.join(" "));
    assert.match(text, /⟨U\+001B⟩/, args.join(" "));
  }
});

test("colour is for terminals, or for those who ask", () => {
  const home = sampleHome("notes-en");
  assert(!home.memtend("status").includes("\x1b"));
  assert(home.run(["status"], { env: { CLICOLOR_FORCE: "1" } }).stdout.includes("\x1b["));
});

test("a closed pipe is success", async () => {
  const running = sampleHome().start(["list", "--json"]);
  running.process.stdout.destroy();
  running.ended.catch(() => undefined);
  assert.equal(await new Promise((resolve) => running.process.on("exit", resolve)), 0);
});

test("it speaks the system's language", () => {
  const { stdout } = sampleHome("evolve").run(["status"], { env: { LANG: "zh_CN.UTF-8" } });
  assert.match(stdout, /收件箱\n {2}10 条建议/);
});

test("every message that the command names exists in both languages", () => {
  const sources = readdirSync(join(REPOSITORY, "src-tauri/cli/src"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".rs"))
    .map((name) => readFileSync(join(REPOSITORY, "src-tauri/cli/src", name), "utf8"));
  const used = sources.join("").match(/(?<=")cli-[\w-]+(?=")/g) ?? [];
  assert(used.length > 20);
  for (const language of ["en", "zh-CN"]) {
    const folder = join(REPOSITORY, "locales", language);
    const messages = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
    const missing = used.filter((id) => !messages.some((file) => `\n${file}`.includes(`\n${id} =`)));
    assert.deepEqual(missing, [], language);
  }
});

test("a newer history stops writing, and not reading", () => {
  const home = seen(sampleHome("evolve"));
  const history = readFileSync(home.path(HISTORY));
  history.writeUInt32BE(999, 60);
  home.write(HISTORY, history);
  const { status, stdout, stderr } = home.run(["inbox"]);
  assert.equal(status, 0);
  assert.match(stdout, /port 5433/);
  assert.match(stderr, /newer Memtend/);
  refused(home, "newer_history", ["add", "New"]);
  assert.deepEqual(readFileSync(home.path(HISTORY)), history);
});

test("a damaged history is set aside", () => {
  const home = seen(sampleHome("evolve"));
  home.write(HISTORY, "not a database".repeat(500));
  home.memtend("add", "After the damage");
  assert(texts(list(home)).includes("After the damage"));
  assert(status(home).findings.some((finding) => finding.kind === "history-damaged"));
});

test("completions name the commands", () => {
  for (const shell of ["bash", "zsh", "fish", "powershell"]) {
    assert.match(emptyHome().memtend("completions", shell), /approve/);
  }
});

test(
  "on a terminal, rows are cut to its width",
  { skip: process.platform !== "linux" && "needs script" },
  () => {
    const home = emptyHome();
    home.memtend("add", "很长的一行".repeat(15));
    const command = `stty cols 60 rows 24; "$MEMTEND" list`;
    const env = { MEMTEND: binary("memtend"), NO_COLOR: "1" };
    const { stdout } = run("script", ["-qec", command, "/dev/null"], home.root, { env });
    assert.match(stdout, /^ {2}\w{16} {2}[\d-]{10} {2}\p{Script=Han}{13}…\r$/mu);
  },
);
