// Sends the person's actions to the core, and says what came of them.
import type { Action, EditConflict, Id, ItemResult, Outcome, Refusal, Target } from "@/api/bindings";
import { call, refusalOf } from "@/api/desktop";
import { inTurn, work } from "@/api/work.svelte";
import type { Command } from "@/commands/commands.svelte";
import { show } from "@/components/dialogs";
import { pick } from "@/components/pick";
import { complain, dropRefusals, toast } from "@/shell/toasts.svelte";
import { explain, say, t } from "@/words/words.svelte";
import { settle } from "./conflicts";

/** Told of each item that went through, even later, once a refusal is overruled. */
type Done = (results: ItemResult[]) => void;

/** Resolves to whether all of the action was done. It never rejects: a refusal is shown. */
export async function act(action: Action, done?: Done): Promise<boolean> {
  try {
    const outcome = await inTurn(async () => {
      const outcome = await call("act", action);
      if (action.action === "undo") work.undos += 1;
      done?.(outcome.results.filter((result) => !result.refusal));
      return outcome;
    });
    announce(outcome);
    const refused = [];
    for (const result of outcome.results) {
      const conflict = result.refusal?.code === "edit_conflict" && result.refusal.conflict;
      if (conflict && (await actSettled(action, conflict, done))) continue;
      if (result.refusal) refused.push(result);
    }
    const [first] = refused;
    if (first?.refusal)
      refuse(
        action,
        first.refusal,
        refused.map(({ id }) => id),
        done,
      );
    return !first;
  } catch (error) {
    const refusal = refusalOf(error);
    if (refusal.code === "edit_conflict") return actSettled(action, refusal.conflict, done);
    if (action.action === "undo" && refusal.code === "conflict") {
      const { default: Conflict } = await import("./Conflict.svelte");
      const prefer = await show(Conflict, { conflict: refusal });
      return prefer ? act({ ...action, prefer }, done) : false;
    }
    const items = "items" in action ? action.items : [];
    refuse(
      action,
      refusal,
      items.map(({ id }) => id),
      done,
    );
    return false;
  }
}

/** Asks whose lines to keep, and sends the edit that conflicted again. */
async function actSettled(action: Action, conflict: EditConflict, done?: Done): Promise<boolean> {
  if (action.action !== "edit" && action.action !== "approve") return false;
  const item = action.items.find(({ id }) => id === conflict.item);
  const settled = item && (await settle({ ...item, fields: item.fields ?? {} }, conflict));
  return settled ? act({ ...action, items: [settled] }, done) : false;
}

/** Like `act`, for a change that has a call of its own. */
export async function perform(send: () => Promise<Outcome>): Promise<boolean> {
  const outcome = await inTurn(send).catch(complain);
  if (outcome) announce(outcome);
  return Boolean(outcome);
}

/** Undoes an operation, or else the person's latest. */
export function undo(operation?: number): Promise<boolean> {
  return act({ action: "undo", operation });
}

export function announce({ operation, results, seen, warnings }: Outcome): void {
  if (!operation) return;
  dropRefusals(results.flatMap(({ id, refusal }) => (refusal ? [] : id)));
  const back = operation.undoes === null ? { label: t("ui-undo"), keys: ["u"] } : { label: t("ui-redo") };
  toast({
    tone: "done",
    text: say(operation.summary),
    note: seen.map(say).join(" "),
    commands: [{ id: "undo", ...back, run: () => undo(operation.id) }],
  });
  for (const warning of warnings)
    toast({ tone: "bad", text: t("toast-put-back-anyway"), note: explain(warning) });
}

function refuse(action: Action, refusal: Refusal, ids: Id[], done?: Done): void {
  const count = ids.length;
  toast({
    tone: refusal.code === "nothing_to_undo" ? "done" : "bad",
    text: count > 1 ? t("toast-refused", { count }) : explain(refusal),
    note: count > 1 ? explain(refusal) : undefined,
    commands: waysOut(action, refusal, ids, done),
    about: ids,
  });
}

function waysOut(action: Action, { code }: Refusal, ids: Id[], done?: Done): Command[] {
  const again = code === "credential" && ids.length <= 1 ? overruled(action, ids[0]) : undefined;
  if (again) return [{ id: "overrule", label: t("toast-save-anyway"), run: () => act(again, done) }];
  if (action.action !== "restore" || code !== "no_project") return [];
  const items = action.items.filter(({ id }) => ids.includes(id));
  return [{ id: "restore-to", label: t("toast-choose-project"), run: () => restoreToProject(items) }];
}

/** An archived todo does not say which project it was for. */
async function restoreToProject(items: Target[]): Promise<void> {
  const { lists } = await call("todos", { limit: 0 });
  const options = lists.flatMap(({ store, project, place }) =>
    project ? { value: store, label: say(place) } : [],
  );
  const answer = await pick({ title: t("todos-restore-to"), options });
  if (answer) await act({ action: "restore", items, to: answer.value });
}

/** The action for one of its items, with the credential check waived. */
function overruled(action: Action, id: Id | undefined): Action | undefined {
  const waive = <T extends { fields?: object }>(one: T) => ({
    ...one,
    fields: { ...one.fields, allow_credential: true },
  });
  if (action.action === "add") return waive(action);
  if (action.action !== "approve" && action.action !== "edit") return undefined;
  return { ...action, items: action.items.filter((item) => item.id === id).map(waive) };
}
