import { SvelteMap } from "svelte/reactivity";
import type { Refusal } from "./bindings";
import { call, type Input, type Name, type Output, refusalOf } from "./desktop";
import { coalesced, tracked, work } from "./work.svelte";

/** Enough that going back a few rows or screens paints at once. */
const REMEMBERED = 24;

const answers = new SvelteMap<string, unknown>();

export interface Live<T> {
  /** The newest answer to the present input. */
  readonly value: T | undefined;
  /** The newest answer to any input, for views that should not blink while it changes. */
  readonly last: T | undefined;
  readonly refusal: Refusal | undefined;
}

function remember(key: string, answer: unknown): void {
  answers.delete(key);
  answers.set(key, answer);
  const [oldest] = answers.keys();
  if (oldest && answers.size > REMEMBERED) answers.delete(oldest);
}

export function dropAnswers(): void {
  answers.clear();
}

/** A view of the core that follows its input and the disk. While the input is undefined, nothing is asked. */
export function live<N extends Name>(name: N, input: () => Input<N> | undefined): Live<Output<N>> {
  const key = $derived(input() === undefined ? undefined : name + JSON.stringify(input()));
  let answered = $state.raw<{ key: string; value: Output<N> }>();
  let refused = $state.raw<{ key: string; refusal: Refusal }>();
  let mounted = true;

  const ask = coalesced(async () => {
    const asked = mounted ? key : undefined;
    if (asked === undefined) return;
    try {
      const value = await tracked(call(name, input() as Input<N>));
      remember(asked, value);
      [answered, refused] = [{ key: asked, value }, undefined];
    } catch (error) {
      refused = { key: asked, refusal: refusalOf(error) };
    }
  });

  $effect.pre(() => {
    void [key, work.revision];
    ask();
  });
  $effect(() => () => (mounted = false));

  const value = $derived(
    answered?.key === key ? answered?.value : (answers.get(key ?? "") as Output<N> | undefined),
  );
  return {
    get value() {
      return value;
    },
    get last() {
      return value ?? answered?.value;
    },
    get refusal() {
      return refused?.key === key ? refused?.refusal : undefined;
    },
  };
}
