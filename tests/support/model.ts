import { once } from "node:events";
import * as fs from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { REPOSITORY } from "./binaries.ts";
import type { Home } from "./home.ts";

/** Where `scripts/fetch-model` puts the real search model. */
export const MODEL = join(REPOSITORY, "target/model");
const MODEL_FILES = ["tokenizer.json", "model.safetensors"];

/** Gives a home the model as if it had been installed there. */
export function linkModel(home: Home): void {
  if (!fs.existsSync(MODEL)) throw new Error("The search model is missing. Run scripts/fetch-model.");
  const { folder } = home.json<{ folder: string }>("model");
  fs.mkdirSync(folder, { recursive: true });
  for (const file of MODEL_FILES) fs.symlinkSync(join(MODEL, file), join(folder, file));
}

/** The same, and has it read the home. */
export function withModel(home: Home): Home {
  linkModel(home);
  home.memtend("model", "index");
  return home;
}

/** Serves in the Hugging Face hub's place for as long as the test runs, and gives the variable that leads to it. */
export async function hub(t: TestContext, answer: RequestListener): Promise<Record<string, string>> {
  const server = createServer(answer).listen(0, "127.0.0.1");
  t.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return { HF_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}
