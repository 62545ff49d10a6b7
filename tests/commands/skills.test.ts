import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, type Home, SKILLS } from "../support/index.ts";
import { find, inbox, list, MEMORY, refused, status } from "./steps.ts";

interface Skill {
  title: string;
  state: string;
  warnings: string[];
}

const skill = (name: string) => `---\nname: ${name}\ndescription: 给陶器上釉\n---\nDip.\n`;
const states = (home: Home, ...args: string[]) =>
  home.json<Skill[]>("skill", ...args).map(({ title, state }) => `${title} ${state}`);

function withGlaze(): Home {
  const home = emptyHome();
  home.write(MEMORY, "\n");
  home.write(`${SKILLS}/glaze/SKILL.md`, skill("glaze"));
  home.write(`${SKILLS}/glaze/scripts/run.sh`, "echo one\n");
  return home;
}

test("skills are listed with why an agent would skip them, and searched", () => {
  const home = withGlaze();
  home.write(".dsh/skills/glaze/SKILL.md", skill("glaze"));
  home.write(`${SKILLS}/kiln/SKILL.md`, "---\nname: kiln\ndescription: Use for: firing\n---\n");
  assert.deepEqual(states(home), ["glaze shadowed", "kiln skipped", "glaze on"]);
  assert.deepEqual(states(home, "list", "上釉", "--only", "trouble"), ["glaze shadowed"]);
  assert.match(home.memtend("skill", "show", "kiln"), /“description” needs quotes/);

  refused(home, "ambiguous", ["skill", "disable", "glaze"]);
  home.memtend("skill", "disable", home.path(".dsh/skills/glaze"));
  // Memory Evolve lists a name, so it turns off every skill that has it.
  assert.deepEqual(states(home, "--only", "off"), ["glaze shadowed", "glaze off"]);
});

test("a skill is switched, edited and made, and all of it undone", () => {
  const home = withGlaze();
  const before = home.snapshot();
  assert.match(home.memtend("skill", "disable", "glaze", "--dry-run"), /\+ ?disable-model-invocation: true/);
  assert.deepEqual(home.snapshot(), before);

  home.memtend("skill", "disable", "glaze");
  assert.deepEqual(JSON.parse(home.read(".dsh/memories/skills-state.json")).disabled, ["glaze"]);
  home.memtend("skill", "enable", "glaze");
  home.memtend("skill", "edit", "glaze", "scripts/run.sh", "--text", "echo two\n");
  assert.equal(home.memtend("skill", "show", "glaze", "scripts/run.sh"), "echo two\n");
  refused(home, "not_found", ["skill", "edit", "glaze", "../../x", "--text", "x"]);
  refused(home, "invalid", ["skill", "edit", "glaze"], "# No frontmatter");
  home.memtend("skill", "create", "--text", skill("wheel"));
  assert.deepEqual(states(home), ["glaze on", "wheel on"]);

  for (let step = 0; step < 4; step++) home.memtend("undo");
  assert.deepEqual(home.snapshot(), before);
});

test("a custom folder is added for the agent that is named, and removed", () => {
  const home = withGlaze();
  home.write(".hermes/config.yaml", "model: any\n");
  home.write("团队 skills/wheel/SKILL.md", skill("wheel"));
  const folder = home.path("团队 skills");
  refused(home, "ambiguous", ["skill", "add-folder", folder]);
  home.memtend("skill", "add-folder", folder, "--for", "hermes");
  assert.equal(
    home.read(".hermes/config.yaml"),
    `model: any\nskills:\n  external_dirs:\n    - ${JSON.stringify(folder)}\n`,
  );
  assert.match(home.memtend("skill", "folders"), /Hermes .*团队 skills +1 skill +Custom folder/);
  home.memtend("skill", "remove-folder", folder);
  assert.deepEqual(states(home), ["glaze on"]);
});

test("the everyday commands work on Hermes's files", () => {
  const [home, file] = [emptyHome(), ".hermes/memories/MEMORY.md"];
  home.write(file, "Uses npm\n§\nPort 80");
  const payload = { action: "replace", target: "memory", old_text: "npm", content: "Uses pnpm" };
  home.write(".hermes/pending/memory/0a1b2c3d.json", JSON.stringify({ subsystem: "memory", payload }));
  assert.deepEqual(
    status(home).gauges.map(({ reader }) => reader),
    ["Hermes"],
  );

  const waiting = find(inbox(home), "Uses pnpm");
  home.memtend("edit", find(list(home, "--kind", "fact"), "npm").id, "--text", "Uses yarn");
  assert.match(home.memtend("show", waiting.id), /no longer applies/);
  refused(home, "invalid", ["approve", waiting.id]);
  home.memtend("undo");
  home.memtend("approve", waiting.id);
  assert.equal(home.read(file), "Uses pnpm\n§\nPort 80");
});
