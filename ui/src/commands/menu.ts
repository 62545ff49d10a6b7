import { type Option, pick } from "@/components/pick";
import type { Command } from "./commands.svelte";

export function optionOf(command: Command, group?: string): Option<Command["run"]> {
  return { value: command.run, label: command.label, icon: command.icon, keys: command.keys?.[0], group };
}

/** Shows commands as a menu, and runs the one that is chosen. */
export async function pickCommand(title: string, commands: Command[], anchor?: HTMLElement): Promise<void> {
  const answer = await pick({
    title,
    options: commands.map((command) => ({ ...optionOf(command), note: command.note })),
    anchor,
  });
  await answer?.value(anchor);
}
