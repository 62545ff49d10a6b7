// Search by meaning, with the real model.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { connect } from "../mcp/client.ts";
import {
  emptyHome,
  EVOLVE,
  GLOBAL_NOTES,
  type Home,
  joinEntries,
  QUEUE,
  temporaryFolder,
} from "../support/index.ts";
import { hub, linkModel, MODEL, withModel } from "../support/model.ts";
import { ClaudeHome, needsTerminal } from "./one-agent.ts";

const FACTS = `${EVOLVE}/MEMORY.md`;
const PEANUTS = "The user is allergic to peanuts.";
const BACKUP = "家里的服务器每天凌晨做备份。";
const PORT = "Staging Postgres listens on port 5433.";

interface Hit {
  id: string;
  text: string;
  match: string;
  snippet: { text: string }[];
}

interface Status {
  state: string;
  folder: string;
  indexed?: number;
  statements?: number;
}

function homeOf(...facts: string[]): Home {
  const home = emptyHome();
  home.write(FACTS, joinEntries(facts));
  return home;
}

function best(home: Home, ...args: string[]): [string, string] | undefined {
  const [hit] = home.json<Hit[]>("search", ...args);
  return hit && [hit.match, hit.snippet.map((part) => part.text).join("")];
}

test("other words and another language are found, by the command and by an agent", async (t) => {
  const home = withModel(homeOf(PEANUTS, BACKUP, PORT));
  // Written after the model read the home.
  home.write(`${GLOBAL_NOTES}/trip.md`, "- Book a window seat.\n- The dog stays with the neighbours.\n");

  assert.deepEqual(best(home, "Which food must never be served?"), ["meaning", PEANUTS]);
  assert.deepEqual(best(home, "When is the home server backed up?"), ["meaning", BACKUP]);
  assert.deepEqual(best(home, "谁照顾狗"), ["meaning", "The dog stays with the neighbours."]);
  assert.deepEqual(best(home, "What port does staging postgres use"), ["partial", PORT]);
  assert.deepEqual(best(home, "peanuts"), ["exact", PEANUTS]);
  assert.equal(best(home, "--exact", "nut allergy"), undefined);

  const agent = await connect(t, home);
  assert.match(
    await agent.say("recall", { query: "花生过敏" }),
    /^- \[.* near in meaning\] The user is allergic/,
  );
});

test(
  "in a project, its best match comes first, and a weak one hides no answer elsewhere",
  needsTerminal,
  () => {
    const home = new ClaudeHome();
    for (let nth = 0; nth < 12; nth++) {
      home.addNote("blog", `kiln-${nth}`, undefined, "Fire it slowly.");
      home.addNote("shop", `clay-${nth}`, undefined, nth === 7 ? "Sell a kiln." : "Sell minikilns.");
    }
    const search = (words: string) => home.atTerminal("code/shop", `search --limit 1 ${words}`).stdout;
    assert.match(search("kiln"), /Sell a kiln/);
    assert.match(search("does a push to the branch publish every post"), /A push publishes/);
  },
);

test("the end of a long entry is found by meaning, and a page of exact matches needs no model", () => {
  const routine = "The nightly build compiles every package and uploads its logs. ".repeat(15);
  const home = homeOf(routine + PEANUTS, PORT);
  linkModel(home);
  home.memtend("search", "--limit", "1", "postgres");
  assert.equal(home.json<Status>("model").indexed, 0);
  assert.match(best(home, "花生过敏")?.[1] ?? "", /allergic to peanuts/);
});

test("Forget and hiding take an item's vector off the disk", () => {
  const home = homeOf(PEANUTS, PORT);
  home.write(`${GLOBAL_NOTES}/trip.md`, "The dog stays with the neighbours.\n");
  const { folder } = withModel(home).json<Status>("model");
  // A vector's key is 16 hex digits.
  const keys = () =>
    new Set(fs.readFileSync(join(folder, "../cache/vectors.db"), "latin1").match(/[0-9a-f]{16}/g)).size;

  assert.equal(keys(), 3);
  home.memtend("forget", "--yes", home.json<Hit[]>("search", "peanuts")[0]?.id ?? "");
  assert.equal(keys(), 2);
  home.memtend("store", "hide", home.path(GLOBAL_NOTES));
  assert.equal(keys(), 1);
});

test("a translation is a duplicate and is shown beside a suggestion, and a changed number is no duplicate", () => {
  const wording = "Answers should be short and to the point.";
  const home = homeOf(
    wording,
    "回答应当简短，直奔主题。",
    PORT,
    "预发布环境的 Postgres 监听 5432 端口。",
    PEANUTS,
  );
  home.write(
    QUEUE,
    `${JSON.stringify({ time: "2026-01-01T00:00:00Z", target: "memory", content: "用户对花生过敏。" })}\n`,
  );
  const groups = () =>
    home.json<{ items: Hit[] }[]>("duplicates").map(({ items }) => items.map(({ text }) => text));
  assert.deepEqual(groups(), []);

  withModel(home);
  assert.deepEqual(groups(), [[wording, "回答应当简短，直奔主题。"]]);
  assert.match(home.memtend("duplicates"), /may say the same/);
  const [suggestion] = home.json<Hit[]>("list", "--kind", "suggestion");
  assert.match(home.memtend("show", suggestion?.id ?? ""), /By meaning +The user is allergic to peanuts/);
});

test("a missing or damaged model is said, a damaged cache is made again, and search goes on", () => {
  const home = homeOf(PEANUTS, PORT);
  const folder = temporaryFolder("model");
  const search = () => home.run(["search", "which port"], { env: { MEMTEND_MODEL: folder } });
  assert.match(search().stderr, /words only.*is not in/);
  for (const file of ["tokenizer.json", "model.safetensors"]) fs.writeFileSync(join(folder, file), "{}");
  assert.match(search().stderr, /words only.*is damaged.*unset MEMTEND_MODEL/);
  assert.match(search().stdout, /port 5433/);
  assert.match(
    home.run(["model", "install", "--from", folder]).stderr,
    /damaged, or belongs to another model/,
  );

  const status = withModel(home).json<Status>("model");
  fs.writeFileSync(
    join(status.folder, "../cache/vectors.db"),
    "not a database, though long enough to look like one",
  );
  assert.deepEqual(best(home, "花生过敏"), ["meaning", PEANUTS]);
  assert.equal(home.json<Status>("model", "remove").state, "missing");
  assert.deepEqual(home.json("search", "花生过敏"), []);
});

test("a download that breaks off goes on from where it stopped, and asks for nothing but the files", async (t) => {
  const home = homeOf(PEANUTS);
  const CUT = 1 << 20;
  const asked: string[] = [];
  let isUp = false;
  const env = await hub(t, (request, response) => {
    const file = basename(request.url ?? "");
    const start = Number(/\d+/.exec(request.headers.range ?? "")?.[0] ?? 0);
    asked.push(`${file} ${start}`);
    if (!isUp && start > 0) return void response.writeHead(503).end();
    const end = isUp ? undefined : CUT - 1;
    fs.createReadStream(join(MODEL, file), { start, end }).pipe(response.writeHead(start > 0 ? 206 : 200));
  });
  const install = () => home.start(["model", "install"], { env }).ended;

  assert.match((await install()).stderr, /could not be downloaded.*503/);
  assert.equal(home.json<Status>("model").state, "missing");
  isUp = true;
  assert.equal((await install()).status, 0);
  assert.deepEqual(asked, [
    "tokenizer.json 0",
    `tokenizer.json ${CUT}`,
    `tokenizer.json ${CUT}`,
    "model.safetensors 0",
  ]);
  const { state, indexed, statements } = home.json<Status>("model", "index");
  assert.deepEqual([state, indexed, statements], ["ready", 1, 1]);
});

test("a hub that falls silent is given up", async (t) => {
  const home = emptyHome();
  const env = await hub(t, (request, response) => {
    if (!request.headers.range) response.write("the first bytes");
  });
  const { stderr } = await home.start(["model", "install"], { env: { ...env, HF_HUB_DOWNLOAD_TIMEOUT: "2" } })
    .ended;
  assert.match(stderr, /could not be downloaded.*timed out/);
});

test("a download with another hash is thrown away, and none is made offline", async (t) => {
  const home = emptyHome();
  const { size } = fs.statSync(join(MODEL, "tokenizer.json"));
  const env = await hub(t, (_, response) => response.end(Buffer.alloc(size)));
  const install = (more = {}) => home.start(["model", "install"], { env: { ...env, ...more } }).ended;

  assert.match((await install({ HF_HUB_OFFLINE: "1" })).stderr, /HF_HUB_OFFLINE/);
  assert.match((await install()).stderr, /not the file that was expected/);
  assert.deepEqual(fs.readdirSync(home.json<Status>("model").folder), []);
});
