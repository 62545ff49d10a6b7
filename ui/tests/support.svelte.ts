import { mockIPC } from "@tauri-apps/api/mocks";
import { flushSync } from "svelte";
import { onTestFinished, vi } from "vitest";

/** Runs `make` as a component would, until `unmount` or the end of the test. */
export function mounted<T>(make: () => T): { value: T; unmount: () => void } {
  let value!: T;
  const unmount = $effect.root(() => {
    value = make();
  });
  onTestFinished(unmount);
  flushSync();
  return { value, unmount };
}

/** Lets every answer arrive and every effect run. The clock must be a fake one. */
export async function settle(): Promise<void> {
  flushSync();
  await vi.runAllTimersAsync();
  flushSync();
}

/** Stands in for the core, and gives the calls that it gets. */
export function fakeCore<Input>(answer: (name: string, input: Input) => unknown): [string, Input][] {
  const calls: [string, Input][] = [];
  mockIPC((_, payload) => {
    const { name, input } = payload as { name: string; input: Input };
    calls.push([name, input]);
    return answer(name, input);
  });
  return calls;
}
