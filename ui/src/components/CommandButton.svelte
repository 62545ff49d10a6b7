<script lang="ts">
  import type { ComponentProps } from "svelte";
  import type { Command } from "@/commands/commands.svelte";
  import Button from "./Button.svelte";

  type Props = { command: Command } & Pick<
    ComponentProps<typeof Button>,
    "look" | "compact" | "aria-haspopup"
  >;

  let { command, compact, ...rest }: Props = $props();
</script>

<Button
  label={command.label}
  icon={compact ? command.icon : undefined}
  keys={command.keys?.[0]}
  {...command.note && { title: command.note }}
  {...rest}
  {compact}
  data-command={command.id}
  onclick={(event) => command.run(event.currentTarget)}
/>
