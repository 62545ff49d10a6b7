import type { Id } from "@/api/bindings";
import { call } from "@/api/desktop";
import { type Option, pick } from "@/components/pick";
import { t } from "@/words/words.svelte";

/** Each choice puts one branch on the list or takes it off. The repository's own are offered, and any other can be typed. */
export async function pickBranches(
  store: Id,
  now: string[],
  anchor?: HTMLElement,
): Promise<string[] | undefined> {
  const toggle = (name: string): Option<string[]> => {
    const chosen = now.includes(name);
    return { value: chosen ? now.filter((other) => other !== name) : [...now, name], label: name, chosen };
  };
  const names = call("branches", store).then((found) => [...new Set([...now, ...found])]);
  const every = { value: [], label: t("inbox-every-branch"), chosen: now.length === 0 };
  const answer = await pick<string[]>({
    title: t("inbox-branches-title"),
    options: names.then((names) => [every, ...names.map(toggle)]),
    more: async (typed) =>
      typed && !(await names).includes(typed) ? [{ ...toggle(typed), hint: t("ui-new") }] : [],
    anchor,
  });
  return answer?.value;
}
