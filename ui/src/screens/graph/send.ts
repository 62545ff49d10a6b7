// Sends changes of a graph to the core.
import { announce } from "@/actions/act";
import type { GraphAction, Id, Refusal } from "@/api/bindings";
import { call, refusalOf } from "@/api/desktop";
import { inTurn } from "@/api/work.svelte";
import { toast } from "@/shell/toasts.svelte";
import { explain, t } from "@/words/words.svelte";

/** Told of the entity that the change made or altered, even later, once a refusal is overruled. */
export type Done = (entity: Id | null) => void;

/** Resolves to the refusal, if there is one, for the caller to show. */
export async function attempt(action: GraphAction, done?: Done): Promise<Refusal | undefined> {
  try {
    const outcome = await inTurn(async () => {
      const outcome = await call("graph_act", action);
      done?.(outcome.results[0]?.now ?? null);
      return outcome;
    });
    announce(outcome);
  } catch (error) {
    return refusalOf(error);
  }
}

/** Resolves to whether the change was made. A refusal is shown. */
export async function send(action: GraphAction, done?: Done): Promise<boolean> {
  const refusal = await attempt(action, done);
  if (!refusal) return true;
  const run = () => send({ ...action, allow_credential: true }, done);
  const commands =
    refusal.code === "credential" ? [{ id: "overrule", label: t("toast-save-anyway"), run }] : [];
  toast({ tone: "bad", text: explain(refusal), commands });
  return false;
}
