// The part of the tour that the demo cannot give: dialogs that need an accident, another program or the system's picker.
import { execFileSync } from "node:child_process";
import { fakeAgent } from "../support/audit.ts";
import { Transcript } from "../support/generate/conversations.ts";
import { claudeProject, emptyHome, evolveProject, type Home, Key } from "../support/index.ts";
import type { Guide } from "./guide.ts";
import { choose, closed, CURRENT, DETAIL, goTo, moveTo, pickPath, seen, still } from "./steps.ts";

const kilnNote = (home: Home) => `${claudeProject(home.path("code/shop"))}/kiln.md`;

/** Only Claude Code, with a note that a conversation led to, and a project whose folder has gone. */
export function homeForRareDialogs() {
  const home = emptyHome();
  const [shop, gone] = [home.path("code/shop"), home.path("code/gone")];
  home.write(".claude.json", JSON.stringify({ projects: { [shop]: {}, [gone]: {} } }));
  home.write("code/shop/CLAUDE.md", "- Run the tests first.\n");
  new Transcript(home, shop).ask("It fires on Fridays").save("kiln", "The kiln fires on Fridays.").flush();
  home.write(`${claudeProject(shop)}/MEMORY.md`, "- [Kiln](kiln.md) — fires on Fridays\n");
  new Transcript(home, gone).ask("Which clay is it?").flush();
  home.write(`${claudeProject(gone)}/MEMORY.md`, "- The clay is stoneware.\n");
  return { home: seen(home), env: fakeAgent(home, { reports: 0 }) };
}

export async function visitRareDialogs(guide: Guide, home: Home): Promise<void> {
  await guide.page.text("[data-start] h2");
  await guide.stop("first launch with one agent");
  await visitNote(guide, home);
  await visitSearch(guide);
  await visitSettings(guide, home);
  await visitAbsentAgent(guide, home);
}

async function visitNote(guide: Guide, home: Home): Promise<void> {
  const { page } = guide;
  const rewrite = (from: string, to: string) =>
    home.replace(kilnNote(home), home.read(kilnNote(home)).replace(from, to));
  const save = () => page.chord(Key.Control, Key.Enter);

  await goTo(page, "checkup", "[data-command=audit]");
  await guide.focus("[data-command=audit]");
  await guide.dialog("audit/AuditDialog", Key.Enter, "footer button.primary");

  await goTo(page, "library");
  await moveTo(page, "Kiln");
  await page.text("[data-write] button");
  await guide.dialog("conversations/Conversation", "y", "[aria-current]");
  await guide.dialog("items/forms/Details", guide.shift("e"));
  await guide.dialog("rules/PromoteDialog", "p");

  await page.type("e");
  await page.waitForText("Fridays", ".cm-focused");
  await page.type(`${Key.Backspace.repeat("Fridays.".length)}Mondays.`);
  await guide.dialog("items/Repeats", save);
  home.replace(`${claudeProject(home.path("code/shop"))}/MEMORY.md`, "- [Kiln](kiln.md)\n");
  rewrite("Fridays", "Sundays");
  await page.waitForText("Sundays", DETAIL);
  await guide.dialog("actions/EditConflict", save, "[data-keep]");
  await page.type(Key.Escape);

  await goTo(page, "activity");
  await moveTo(page, "kiln");
  await page.waitForText("Sundays", DETAIL);
  const rows = await page.evaluate<string>("return document.querySelector(args[0]).ariaSetSize", CURRENT);
  rewrite("Sundays", "Tuesdays");
  await page.text(`${CURRENT}:not([aria-setsize="${rows}"])`);
  await guide.dialog("actions/Conflict", "r");
}

async function visitSearch(guide: Guide): Promise<void> {
  const { page } = guide;
  const search = async () => {
    await page.type("/fires");
    await page.chord(Key.Shift, Key.Enter);
  };
  await guide.dialog("conversations/ConversationSearch", search, "[role=option]");

  await page.type("/");
  await guide.focus("dialog button", await guide.message("search-date"));
  await guide.dialog(
    "search/Range",
    async () => {
      await page.type(Key.Enter);
      await page.waitForText(await guide.message("search-range-other"), "dialog [role=option]");
      // It is the last of the menu.
      await page.type(Key.Up + Key.Enter);
    },
    "input[name=since]",
  );
  await page.type(Key.Escape);
  await closed(page);
}

async function visitSettings(guide: Guide, home: Home): Promise<void> {
  const { page } = guide;
  const focusButton = async (tab: string, button: string) => {
    await guide.press("main header button", await guide.message(`settings-${tab}`));
    await guide.focus(`${DETAIL} button`, await guide.message(button));
  };
  const picking = (title: string, path: string) => async () => {
    await page.type(Key.Enter);
    await pickPath(page, await guide.message(title), path);
  };
  const elsewhere = emptyHome();
  const [backup, remote] = [elsewhere.path("memory.tar.gz"), elsewhere.path("memory.git")];
  elsewhere.write("ada/.claude/CLAUDE.md", "- Be brief.\n");
  execFileSync("git", ["init", "--quiet", "--bare", remote]);

  await page.chord(Key.Control, ",");
  await focusButton("connect", "connect-connect");
  await guide.dialog("screens/settings/ConnectPreview", Key.Enter);
  await focusButton("stores", "homes-add");
  await guide.dialog("transfer/AddHome", picking("pick-home", elsewhere.path("ada")));
  await focusButton("backup", "reattach-button");
  await guide.dialog("transfer/Reattach", Key.Enter);
  await focusButton("backup", "backup-button");
  await guide.dialog("transfer/BackUp", picking("pick-backup", backup));
  home.append(kilnNote(home), "Ask Ana first.\n");
  await focusButton("backup", "import-button");
  await guide.dialog("transfer/Import", picking("pick-import", backup));

  await guide.press("main header button", await guide.message("settings-sync"));
  await guide.focus("main input");
  await guide.dialog("sync/Preview", remote + Key.Enter);
  await page.type(Key.Escape);
}

/** Last, since it leaves the home with a second agent. */
async function visitAbsentAgent(guide: Guide, home: Home): Promise<void> {
  const { page } = guide;
  await goTo(page, "scratch", "textarea:focus");
  await guide.dialog("actions/CreateFolder", "x");
  await page.type(Key.Escape);

  const folder = evolveProject(home.addProject("blog"));
  home.write(`${folder}/KEY.md`, "[2026-03-04] Posts live in content\n");
  home.write(`${folder}/CONFLICTS.md`, '## 1. k（文件：KEY.md）\n- ours："Here"\n- theirs："There"\n');
  await page.waitUntil(`return document.querySelectorAll("[data-place][title^=blog]").length > 0`);
  await goTo(page, "library");
  await still(page);
  await page.type("f");
  await choose(page, "blog");
  await page.waitForText("blog", "main h1");
  await page.type("2");
  await guide.focus("[data-command=conflicts]");
  await guide.dialog("screens/library/Conflicts", Key.Enter);
}
