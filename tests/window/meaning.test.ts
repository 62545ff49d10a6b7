// Asking the search box a question, without the model and with it.
import { test } from "node:test";
import { emptyHome, EVOLVE, type Home, joinEntries, Key, openApp, type Page } from "../support/index.ts";
import { withModel } from "../support/model.ts";

const HIT = "dialog [data-hit]";

function home(): Home {
  const made = emptyHome();
  made.write(
    `${EVOLVE}/MEMORY.md`,
    joinEntries(["Staging Postgres listens on port 5433.", "用户对花生过敏。"]),
  );
  return made;
}

async function ask(page: Page, question: string): Promise<void> {
  await page.text("main h1");
  await page.chord(Key.Control, "k");
  await page.type(question);
}

test("a question finds a partial match, and the box offers the model with its size", async (t) => {
  const page = await openApp(t, home());
  await ask(page, "What port does staging use");
  await page.waitForText("Partial match", HIT);
  await page.waitForText("Download the model (480 MB)", "dialog");
});

test("with the model, a fact in another language is found and says how", async (t) => {
  const page = await openApp(t, withModel(home()));
  await ask(page, "peanut allergy");
  await page.waitForText("花生过敏", HIT);
  await page.waitForText("By meaning", HIT);
});
