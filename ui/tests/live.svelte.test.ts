import { beforeEach, expect, test, vi } from "vitest";
import { dropAnswers, live } from "@/api/live.svelte";
import { coalesced, inTurn, refresh } from "@/api/work.svelte";
import { fakeCore, mounted, settle } from "./support.svelte";

beforeEach(() => {
  vi.useFakeTimers();
  dropAnswers();
});

test("a view follows the disk, and keeps its value while the answer is the same", async () => {
  let branches = ["main"];
  fakeCore(() => [...branches]);
  const { value: view } = mounted(() => live("branches", () => "shop"));
  await settle();
  const first = view.value;
  refresh();
  await settle();
  expect(view.value).toBe(first);
  branches = ["main", "dev"];
  refresh();
  await settle();
  expect(view.value).toEqual(["main", "dev"]);
});

test("the answer to an earlier input is never taken for the present one's", async () => {
  const answers = new Map<string, (branches: string[]) => void>();
  fakeCore((_, store: string) => new Promise((resolve) => answers.set(store, resolve)));
  let store = $state("shop");
  const { value: view } = mounted(() => live("branches", () => store));
  await settle();
  store = "blog";
  answers.get("shop")?.(["of shop"]);
  await settle();
  expect([view.value, view.last]).toEqual([undefined, ["of shop"]]);
  answers.get("blog")?.(["of blog"]);
  await settle();
  expect(view.value).toEqual(["of blog"]);
});

test("a refusal is shown only for the input that it is about", async () => {
  fakeCore((_, store: string) => (store === "gone" ? Promise.reject({ code: "not_found", id: store }) : []));
  let store = $state("gone");
  const { value: view } = mounted(() => live("branches", () => store));
  await settle();
  expect(view.refusal?.code).toBe("not_found");
  store = "shop";
  expect(view.refusal).toBeUndefined();
});

test("nothing is asked without an input, or once the view has gone", async () => {
  const calls = fakeCore(() => []);
  mounted(() => live("branches", () => undefined));
  const { unmount } = mounted(() => live("branches", () => "shop"));
  await settle();
  unmount();
  refresh();
  await settle();
  expect(calls).toEqual([["branches", "shop"]]);
});

test("changes reach the core in the order of their keys, even after a refusal", async () => {
  const done: string[] = [];
  const slow = inTurn(() =>
    new Promise((_, reject) => setTimeout(reject, 100)).finally(() => done.push("slow")),
  );
  void inTurn(async () => done.push("quick"));
  await Promise.all([slow.catch(() => undefined), settle()]);
  expect(done).toEqual(["slow", "quick"]);
});

test("a job that is asked for many times while it runs runs once more", async () => {
  const job = vi.fn(() => new Promise<void>((resolve) => setTimeout(resolve, 10)));
  const ask = coalesced(job);
  for (let times = 0; times < 5; times++) ask();
  await settle();
  expect(job).toHaveBeenCalledTimes(2);
});
