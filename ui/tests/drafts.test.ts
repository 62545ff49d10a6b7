import { beforeEach, expect, test, vi } from "vitest";
import { drafts } from "@/api/drafts.svelte";
import { toasts } from "@/shell/toasts.svelte";
import { fakeCore, settle } from "./support.svelte";

/** What the core keeps. */
const kept = new Map<string, string>();
let isFailing = false;

beforeEach(async () => {
  vi.useFakeTimers();
  fakeCore((name, draft: { key: string; text: string | null }) => {
    if (name === "drafts") return [...kept];
    if (isFailing) return Promise.reject({ code: "disk_full", path: "history" });
    return draft.text === null ? kept.delete(draft.key) : kept.set(draft.key, draft.text).size;
  });
  isFailing = false;
  await drafts.flush();
  kept.clear();
  await drafts.load();
});

test("typed text and its base outlive the page", async () => {
  drafts.set("note", "typed", "saved");
  await settle();
  await drafts.load();
  expect([drafts.all(), drafts.base("note")]).toEqual([[["note", "typed"]], "saved"]);
});

test("text that is typed back to its base is no draft", async () => {
  drafts.set("note", "typed", "saved");
  await settle();
  drafts.set("note", "saved", "saved");
  await settle();
  expect([drafts.all(), kept.size]).toEqual([[], 0]);
});

test("a save drops the draft only if the person has not typed on", () => {
  drafts.set("note", "typed more", "saved");
  drafts.settle("note", "typed");
  expect(drafts.text("note")).toBe("typed more");
  drafts.settle("note", "typed more");
  expect(drafts.text("note")).toBeUndefined();
});

test("a file from Windows keeps its line endings", () => {
  drafts.set("note", "one\ntwo\nthree\n", "one\r\ntwo\r\n");
  expect(drafts.text("note")).toBe("one\r\ntwo\r\nthree\r\n");
});

test("a discarded draft can be brought back", () => {
  drafts.set("note", "typed", "saved");
  drafts.discard("note");
  expect(drafts.text("note")).toBeUndefined();
  toasts().at(-1)?.commands?.[0]?.run();
  expect([drafts.text("note"), drafts.base("note")]).toEqual(["typed", "saved"]);
});

test("a draft that could not be kept is reported, and sent again", async () => {
  isFailing = true;
  drafts.set("note", "typed", "saved");
  await settle();
  expect([toasts().at(-1)?.tone, kept.size]).toEqual(["bad", 0]);
  isFailing = false;
  await drafts.flush();
  expect(kept.get("note")).toBe("typed");
});
