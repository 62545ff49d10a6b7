// What the tests of the commands share.
import assert from "node:assert/strict";
import { EVOLVE, evolveProject, type Home, jsonLines, QUEUE } from "../support/index.ts";
import { suggestion } from "../window/steps.ts";

export { facts, seen, suggestion } from "../window/steps.ts";

export const MEMORY = `${EVOLVE}/MEMORY.md`;
export const USER = `${EVOLVE}/USER.md`;
/** The projects of the Memory Evolve sample. */
export const SHOP = "/home/ada/code/shop";
export const BLOG = "/home/ada/code/blog";
export const SHOP_KEY = `${evolveProject(SHOP)}/KEY.md`;
export const BLOG_KEY = `${evolveProject(BLOG)}/KEY.md`;
const DATA: Record<string, string> = { darwin: "Library/Application Support", win32: "AppData/Local" };
export const HISTORY = `${DATA[process.platform] ?? ".local/share"}/memtend/history.sqlite`;

export interface Item {
  id: string;
  kind: string;
  store: string;
  path: string;
  title: string;
  text: string;
  line: number;
  archived: boolean;
  why?: string;
}

export interface Operation {
  id: number;
  time: string;
  actor: string;
  summary: string;
  paths: string[];
}

export interface Status {
  waiting: number;
  gauges: {
    path: string;
    reader: string;
    state: string;
    measures: { unit: string; used: number; cap: number }[];
  }[];
  due: Item[];
  findings: { kind: string; path: string; message: string }[];
}

export interface Reply {
  operation: Operation | null;
  results: { id: string; now?: string; error?: { code: string } }[];
}

export const list = (home: Home, ...args: string[]) => home.json<Item[]>("list", ...args);
export const inbox = (home: Home, ...args: string[]) => home.json<Item[]>("inbox", ...args);
export const log = (home: Home, ...args: string[]) => home.json<Operation[]>("log", ...args);
export const status = (home: Home) => home.json<Status>("status");
export const texts = (items: Item[]) => items.map((item) => item.text);

/** The one item whose title or text has these words. */
export function find(items: Item[], words: string): Item {
  const [first, ...others] = items.filter((item) => `${item.title}\n${item.text}`.includes(words));
  assert(first && others.length === 0, `one item should say "${words}"`);
  return first;
}

/** Runs a command that changes something, and gives the number of its operation. */
export function operation(home: Home, ...args: string[]): string {
  const done = home.json<Reply>(...args).operation;
  assert(done, "something should have changed");
  return String(done.id);
}

/** Runs a command that must be refused with `code` and leave every file alone. Gives its message. */
export function refused(home: Home, code: string, args: string[], input?: string): string {
  const before = home.snapshot();
  const { status, stdout } = home.run(["--json", ...args], { input });
  assert.equal(status, 1, stdout);
  const { error } = JSON.parse(stdout) as { error: { code: string; message: string } };
  assert.equal(error.code, code);
  assert.doesNotMatch(error.message, /^(cli|refusal)-|\{ ?\$/);
  assert.deepEqual(home.snapshot(), before);
  return error.message;
}

/** Makes these global facts the whole queue. */
export function queue(home: Home, contents: string[]): void {
  home.write(QUEUE, jsonLines(contents.map((content) => suggestion(content))));
}

/** What the queue's lines say. */
export function queued(home: Home): string[] {
  const lines = home.read(QUEUE).split("\n").filter(Boolean);
  return lines.map((line) => (JSON.parse(line) as { content: string }).content);
}

export function note(name: string, body: string): string {
  const dates = "created: 2026-01-01\nupdated: 2026-01-01";
  return `---\nname: ${name}\ndescription: About ${name}\ntype: user\n${dates}\n---\n\n${body}\n`;
}
