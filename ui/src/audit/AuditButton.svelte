<!-- @component Opens the audit's dialog. It is there only for someone who has an agent that can audit. -->
<script lang="ts">
  import ScanSearch from "@lucide/svelte/icons/scan-search";
  import type { Id } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import { type Command, offer } from "@/commands/commands.svelte";
  import Button from "@/components/Button.svelte";
  import { show } from "@/components/dialogs";
  import { t } from "@/words/words.svelte";

  let { project }: { project?: Id | null } = $props();

  const auditors = live("auditors", () => null);
  const progress = live("audit_progress", () => null);

  const command = $derived.by((): Command | undefined => {
    const agents = auditors.value ?? [];
    if (!agents[0]) return undefined;
    const latest = progress.value;
    const label =
      latest?.state === "running"
        ? t("audit-button-running", { done: latest.done, total: latest.total })
        : t("audit-button", { agent: agents[0].name });
    const run = async () =>
      show((await import("./AuditDialog.svelte")).default, { agents, suggested: project ?? undefined });
    return { id: "audit", label, icon: ScanSearch, run };
  });

  offer(() => (command ? [command] : []));
</script>

{#if command}
  <Button label={command.label} icon={command.icon} data-command={command.id} onclick={() => command.run()} />
{/if}
