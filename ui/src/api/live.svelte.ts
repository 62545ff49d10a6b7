import { SvelteMap } from "svelte/reactivity";
import type { Refusal } from "./bindings";
import { call, callQuietly, type Input, type Name, type Output, refusalOf } from "./desktop";
import { coalesced, nextFrame, work } from "./work.svelte";

/** Enough that going back a few rows or screens paints at once. */
const REMEMBERED = 24;

const answers = new SvelteMap<string, unknown>();
/** Questions that were answered before their view was there. */
// eslint-disable-next-line svelte/prefer-svelte-reactivity -- nothing is drawn from it
const early = new Set<string>();

export interface Live<T> {
  /** The newest answer to the present input. */
  readonly value: T | undefined;
  /** The newest answer to any input, for views that should not blink while it changes. */
  readonly last: T | undefined;
  readonly refusal: Refusal | undefined;
}

function keyOf(name: Name, input: unknown): string | undefined {
  return input === undefined ? undefined : name + JSON.stringify(input);
}

/** An answer that says what the last one did gives way to it, so that nothing is drawn again. */
function remember<T>(key: string, fresh: T): T {
  const known = answers.get(key) as T | undefined;
  const answer = known !== undefined && JSON.stringify(known) === JSON.stringify(fresh) ? known : fresh;
  answers.delete(key);
  answers.set(key, answer);
  const [oldest] = answers.keys();
  if (oldest && answers.size > REMEMBERED) answers.delete(oldest);
  return answer;
}

/** Gets a view of the first screen ready, so that the screen is drawn once and whole. */
export async function askEarly<N extends Name>(name: N, input: Input<N>): Promise<void> {
  const key = keyOf(name, input) ?? "";
  // The view will ask again, and show the refusal.
  const answer = await call(name, input).catch(() => undefined);
  if (answer === undefined) return;
  remember(key, answer);
  early.add(key);
}

async function answerTo<N extends Name>(key: string, name: N, input: Input<N>): Promise<Output<N>> {
  if (early.delete(key) && answers.has(key) && work.revision === 0) return answers.get(key) as Output<N>;
  return (answers.has(key) ? callQuietly : call)(name, input);
}

export function dropAnswers(): void {
  answers.clear();
}

/** A view of the core that follows its input and the disk. While the input is undefined, nothing is asked. */
export function live<N extends Name>(name: N, input: () => Input<N> | undefined): Live<Output<N>> {
  return following(name, input, (key) => answers.has(key));
}

/** Has an answer ready for a view that is likely to be shown next. */
export function askAhead<N extends Name>(name: N, input: () => Input<N> | undefined): void {
  following(name, input, () => true);
}

/** A new input that `canWait` is asked about after the next frame, which would otherwise share the cores with it. */
function following<N extends Name>(
  name: N,
  input: () => Input<N> | undefined,
  canWait: (key: string) => boolean,
): Live<Output<N>> {
  const key = $derived(keyOf(name, input()));
  let answered = $state.raw<{ key: string; value: Output<N> }>();
  let refused = $state.raw<{ key: string; refusal: Refusal }>();
  let mounted = true;

  const ask = coalesced(async () => {
    if (mounted && key && key !== answered?.key && canWait(key) && !document.hidden) await nextFrame();
    const asked = mounted ? key : undefined;
    if (asked === undefined) return;
    try {
      const value = remember(asked, await answerTo(asked, name, input() as Input<N>));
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
  const last = $derived(value ?? answered?.value);
  return {
    get value() {
      return value;
    },
    get last() {
      return last;
    },
    get refusal() {
      return refused?.key === key ? refused?.refusal : undefined;
    },
  };
}
