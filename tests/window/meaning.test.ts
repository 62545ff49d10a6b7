// Asking the search box a question, without the model and with it.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import {
  emptyHome,
  EVOLVE,
  type Home,
  joinEntries,
  Key,
  openApp,
  type Page,
  until,
} from "../support/index.ts";
import { hub, MODEL, withModel } from "../support/model.ts";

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

test("a download that has stalled stops when asked, resumes, and then answers the question", async (t) => {
  const CUT = 3_000_000;
  const starts: number[] = [];
  const env = await hub(t, (request, response) => {
    const start = Number(/\d+/.exec(request.headers.range ?? "")?.[0] ?? 0);
    const file = join(MODEL, basename(request.url ?? ""));
    response.writeHead(start > 0 ? 206 : 200);
    if (starts.push(start) === 1) fs.createReadStream(file, { end: CUT - 1 }).pipe(response, { end: false });
    else fs.createReadStream(file, { start, highWaterMark: 1 << 20 }).pipe(response);
  });
  const page = await openApp(t, home(), { env: { ...env, HF_HUB_DOWNLOAD_TIMEOUT: "600" } });
  await ask(page, "peanut allergy");
  await page.click("dialog button", "Download the model");
  await page.waitForText("3 of 480 MB", "dialog");
  await page.click("dialog button", "Stop");
  await page.click("dialog button", "Download the model");
  // It writes and hashes 480 MB first, which a busy machine can take minutes over.
  await until("the answer", async () => (await page.texts(HIT)).join().includes("花生过敏"), {
    timeout: 300_000,
    every: 250,
  });
  assert.equal(starts.length, 3);
  assert.ok((starts[1] ?? 0) > 0);
});
