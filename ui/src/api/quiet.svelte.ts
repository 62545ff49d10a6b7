// Questions that take a look at every store, and whose answers can wait.
import { app } from "@/shell/app.svelte";
import { callQuietly, type Input, type Name, type Output } from "./desktop";
import { coalesced, work } from "./work.svelte";

const QUIET_MS = 700;

/** An answer that follows the disk, asked for once the first screen is up and keys have stopped coming. */
export function whenQuiet<N extends Name>(
  name: N,
  input: () => Input<N>,
  { firstAtOnce = false } = {},
): () => Output<N> | undefined {
  let delay = firstAtOnce ? 0 : QUIET_MS;
  let value = $state.raw<Output<N>>();
  const ask = coalesced(async () => {
    delay = QUIET_MS;
    // The screen that it is about says why, if the stores cannot be checked.
    value = await callQuietly(name, input()).catch(() => undefined);
  });
  $effect(() => {
    void [work.revision, input()];
    if (!app.drawn) return;
    const timer = setTimeout(ask, delay);
    return () => clearTimeout(timer);
  });
  return () => value;
}
