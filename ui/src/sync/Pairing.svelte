<!-- @component Projects that only one side knows by name. Giving two the same name pairs them. -->
<script lang="ts">
  import type { SyncReport } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import Button from "@/components/Button.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import { t } from "@/words/words.svelte";
  import { syncNow } from "./sync";

  let { report }: { report: SyncReport } = $props();

  const names = $state<Record<string, string>>({});
  const absent = $derived([
    { title: t("sync-absent-projects"), text: t("sync-absent-projects-text"), all: report.absent_projects },
    { title: t("sync-absent-stores"), text: t("sync-absent-stores-text"), all: report.absent_stores },
  ]);

  async function pair(project: string, name: string) {
    await call("pair_for_sync", { project, name });
    await syncNow();
  }
</script>

{#if report.unpaired.length}
  <Section title={t("sync-unpaired-title")}>
    <div class="card">
      {#each report.unpaired as { id, name } (id)}
        <Setting {name} text={t("sync-unpaired-text")}>
          <input
            class="field"
            list="absent-projects"
            aria-label={t("sync-pair-name")}
            placeholder={name}
            bind:value={names[id]}
          />
          <Button label={t("sync-pair")} onclick={() => pair(id, names[id]?.trim() || name)} />
        </Setting>
      {/each}
    </div>
    <datalist id="absent-projects">
      {#each report.absent_projects as name (name)}<option value={name}></option>{/each}
    </datalist>
  </Section>
{/if}

{#each absent.filter(({ all }) => all.length) as { title, text, all } (title)}
  <Section {title}>
    <div class="card">
      {#each all as name (name)}<Setting {name} />{/each}
      <Setting {text} />
    </div>
  </Section>
{/each}
