<!-- @component Opens further commands as a menu. -->
<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import type { Command } from "@/commands/commands.svelte";
  import { pickCommand } from "@/commands/menu";
  import CommandButton from "./CommandButton.svelte";

  let { id, label, commands }: { id: string; label: string; commands: Command[] } = $props();
</script>

<CommandButton
  command={{ id, label, icon: Ellipsis, run: (anchor) => pickCommand(label, commands, anchor) }}
  look="quiet"
  compact
  aria-haspopup="listbox"
/>
