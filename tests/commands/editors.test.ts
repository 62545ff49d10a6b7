import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { test } from "node:test";
import { binary } from "../support/binaries.ts";
import { run } from "../support/command.ts";
import { Home } from "../support/home.ts";
import { until } from "../support/wait.ts";

const skip = process.platform === "win32" && "the editors are shell scripts";
const NOTE = ".claude/projects/-shop/memory/a.md";

/** A home with one note, and stand-ins for some programs, each of which notes its arguments. */
function withPrograms(programs: string[]) {
  const home = new Home();
  home.write(NOTE, "Fire slowly.\n");
  for (const name of programs) {
    home.write(`bin/${name}`, `#!/bin/sh\nprintf '%s\\n' "$*" > "$0.args"\n`);
    chmodSync(home.path(`bin/${name}`), 0o755);
  }
  const [{ id }] = JSON.parse(home.run(["list", "--json"]).stdout);
  const open = (env: Record<string, string>) =>
    home.run(["open", id], { env: { PATH: home.path("bin"), ...env } });
  return { home, open };
}

for (const editor of ["emacs -nw", "emacsclient -t", "kak"]) {
  test(`${editor} is given a terminal`, { skip }, async () => {
    const { home, open } = withPrograms(["emacs", "emacsclient", "kak", "wezterm"]);
    assert.equal(open({ EDITOR: editor }).status, 0);
    await until("the terminal", () => home.exists("bin/wezterm.args") && home.read("bin/wezterm.args"));
    assert.equal(
      home.read("bin/wezterm.args"),
      `start -- ${home.path("bin")}/${editor} +1 ${home.path(NOTE)}\n`,
    );
  });
}

test("an editor that fails to start is reported", { skip }, () => {
  const { home, open } = withPrograms(["broken"]);
  home.write("bin/broken", "#!/bin/sh\nexit 3\n");
  const { status, stderr } = open({ EDITOR: "broken" });
  assert.notEqual(status, 0);
  assert.match(stderr, /broken.*3/);
});

test("with no display the app says so", { skip: process.platform !== "linux" }, () => {
  const { home } = withPrograms([]);
  const { status, stderr } = run(binary("memtend-desktop"), ["--home", home.root], home.root);
  assert.deepEqual([status, /no display/.test(stderr), /panic/.test(stderr)], [1, true, false]);
});
