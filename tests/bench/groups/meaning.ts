import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { setTimeout } from "node:timers/promises";
import { generatedHome } from "../../support/generate/home.ts";
import { binary, type Home, succeeded } from "../../support/index.ts";
import { linkModel } from "../../support/model.ts";
import { backEnd, inWindow } from "../apps.ts";
import { median, milliseconds, p95, timed } from "../measure.ts";
import { megabytes } from "../processes.ts";
import { atMostMore, under, type Group } from "../row.ts";
import { QUESTIONS } from "./search.ts";

const VECTORS = ".local/share/memtend/cache/vectors.db";
/** Half of the 81 short texts a second that ONNX Runtime embeds on one core, as milliseconds for each. */
const SLOWEST_EMBEDDING = 25;

function coverage(home: Home): { indexed: number; statements: number } {
  return home.json("model");
}

/** The milliseconds that one core takes for a passage. Indexing uses every core but one. */
async function index(home: Home): Promise<number> {
  const took = await timed(async () => succeeded(await home.start(["model", "index"]).ended));
  return (took * Math.max(1, availableParallelism() - 1)) / coverage(home).statements;
}

/** A large home would take an hour to index. Its passages get the vectors of another's, which cost a search as much. */
function borrowVectors(home: Home, lender: Home): void {
  const keys = execFileSync(binary("examples/passage-keys", home.profile), [home.root], {
    maxBuffer: 2 ** 28,
  });
  home.write("keys.txt", keys);
  home.write(VECTORS, "");
  execFileSync("sqlite3", [
    lender.path(VECTORS),
    "CREATE TEMP TABLE wanted (key TEXT)",
    `.import --schema temp '${home.path("keys.txt")}' wanted`,
    `ATTACH '${home.path(VECTORS)}' AS home`,
    "CREATE TABLE home.vectors (key TEXT NOT NULL UNIQUE, vector BLOB NOT NULL)",
    `INSERT INTO home.vectors SELECT wanted.key, vector FROM wanted
      JOIN main.vectors AS lent ON lent.rowid = 1 + wanted.rowid % (SELECT count(*) FROM main.vectors)`,
  ]);
  home.remove("keys.txt");
  const { indexed, statements } = coverage(home);
  assert.equal(indexed, statements);
}

export const meaning: Group = async ({ home, seed, runs, idleSeconds }) => {
  const small = generatedHome("small", seed, home.profile);
  linkModel(small);
  const embedding = await index(small);
  linkModel(home);
  borrowVectors(home, small);
  const oneOff = median(QUESTIONS.map((text) => milliseconds(() => home.memtend("search", text))));
  return inWindow(home, async (page) => {
    const ask = (meaning: boolean) =>
      backEnd(page, "search", async () => {
        for (const text of Array<string[]>(runs).fill(QUESTIONS).flat())
          await page.invoke("call", { name: "search", input: { text, limit: 20, meaning } });
      });
    await ask(false);
    const before = { name: "before it was loaded", value: megabytes(page.driver) };
    await ask(true);
    const warm = await ask(true);
    const inUse = megabytes(page.driver);
    await setTimeout(idleSeconds * 1000);
    const afterwards = megabytes(page.driver);
    return [
      {
        work: "Indexing a passage, on one core",
        value: embedding,
        unit: "ms",
        target: under(SLOWEST_EMBEDDING),
      },
      { work: "`memtend search`, with the model", value: oneOff, unit: "ms" },
      { work: "Search with the model, warm, p95", value: p95(warm), unit: "ms", target: under(50) },
      { work: "Memory with the model in use", value: inUse, unit: "MB", peer: before },
      {
        work: `Memory ${idleSeconds} s after the model's last use`,
        value: afterwards,
        unit: "MB",
        peer: before,
        target: atMostMore(10),
      },
    ];
  });
};
