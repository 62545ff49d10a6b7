import { beforeEach, expect, test, vi } from "vitest";
import { inTurn, refresh, work } from "@/api/work.svelte";
import { List, type Span } from "@/lists/list.svelte";
import { mounted, settle } from "./support.svelte";

beforeEach(() => void vi.useFakeTimers());

/** A list over some ids, which a test changes as an agent or the core would. */
async function listOf(...ids: string[]) {
  const disk = { ids, spans: [] as Span<string>[] };
  const query = $state({ text: "" });
  const fetch = async (span: Span<string>) => {
    disk.spans.push(span);
    const all = disk.ids.filter((id) => id.includes(query.text));
    const found = span.find === undefined ? -1 : all.indexOf(span.find);
    const rows = all.slice(span.offset, span.offset + span.limit).map((id) => ({ id }));
    return { rows, offset: span.offset, total: all.length, found: found < 0 ? null : found };
  };
  const { value: list } = mounted(() => new List(() => query.text, fetch));
  const change = async (...now: string[]) => {
    disk.ids = now;
    refresh();
    await settle();
  };
  await settle();
  return { list, disk, query, change };
}

test("a row that arrives above does not move the selection", async () => {
  const { list, change } = await listOf("a", "b", "c");
  list.step(1);
  await change("new", "a", "b", "c");
  expect([list.current?.id, list.index, list.total]).toEqual(["b", 2, 4]);
});

test("no key falls on the row that slides under one that an agent removed", async () => {
  const { list, change } = await listOf("a", "b", "c");
  list.step(1);
  await change("a", "c");
  expect([list.current?.id, list.gone, list.chosen]).toEqual(["b", true, []]);
  list.step(1);
  expect(list.chosen).toEqual([{ id: "c" }]);
});

test("a decision selects the next row before the core has answered", async () => {
  const { list } = await listOf("a", "b");
  void list.decide(list.chosen, () => new Promise(() => undefined));
  expect([list.current?.id, list.total]).toEqual(["b", 1]);
});

test("a refused decision selects its row again", async () => {
  const { list } = await listOf("a", "b");
  await list.decide(list.chosen, async () => false);
  await settle();
  expect([list.current?.id, list.total]).toEqual(["a", 2]);
});

test("undo goes back to the row that was decided", async () => {
  const { list, disk } = await listOf("a", "b", "c");
  list.step(1);
  await list.decide(list.chosen, () => inTurn(async () => Boolean((disk.ids = ["a", "c"]))));
  await settle();
  expect(list.current?.id).toBe("c");
  await inTurn(async () => {
    disk.ids = ["a", "b", "c"];
    work.undos += 1;
  });
  await settle();
  expect(list.current?.id).toBe("b");
});

test("another query starts from the top with nothing ticked", async () => {
  const { list, query } = await listOf("ant", "bee", "bat");
  await list.tickRange(0, 2);
  list.moveTo(2);
  expect(list.chosen).toHaveLength(3);
  query.text = "b";
  await settle();
  expect([list.chosen, list.total]).toEqual([[{ id: "bee" }], 2]);
});

test("of a long list only the part around a sought row is fetched", async () => {
  const { list, disk } = await listOf(...Array.from({ length: 10_000 }, (_, nth) => `row ${nth}`));
  list.seek("row 9000");
  await settle();
  expect([list.index, list.current?.id, list.at(0)]).toEqual([9000, "row 9000", undefined]);
  expect(disk.spans.reduce((rows, span) => rows + span.limit, 0)).toBeLessThan(500);
});
