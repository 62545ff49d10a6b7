<script lang="ts">
  import type { Stranded } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import { backUp, importBackup, reattach } from "@/transfer/commands";
  import { dotted, t } from "@/words/words.svelte";

  const stranded = live("stranded", () => null);

  function trouble({ folder, only_notes }: Stranded): string {
    if (only_notes) return t("reattach-only-notes");
    return t(folder ? "reattach-gone" : "reattach-unknown");
  }
</script>

<Section title={t("backup-title")}>
  <div class="card">
    <Setting name={t("backup-name")} text={t("backup-text")}><CommandButton command={backUp()} /></Setting>
    <Setting name={t("import-name")} text={t("import-text")}>
      <CommandButton command={importBackup()} />
    </Setting>
  </div>
</Section>

<Refused refusal={stranded.refusal} />
{#if stranded.value}
  <Section title={t("reattach-section")}>
    <div class="card">
      {#each stranded.value as project (project.id)}
        <Setting
          name={project.name}
          text={dotted(trouble(project), project.items > 0 && t("count-item", { count: project.items }))}
          path={project.folder ?? undefined}
        >
          <CommandButton command={reattach(project)} />
        </Setting>
      {:else}
        <Setting text={t("reattach-none")} />
      {/each}
    </div>
  </Section>
{/if}
