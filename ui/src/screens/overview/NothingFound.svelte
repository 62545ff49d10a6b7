<script lang="ts">
  import FolderSearch from "@lucide/svelte/icons/folder-search";
  import { addPlace } from "@/actions/places";
  import type { FoundAgent } from "@/api/bindings";
  import { desktop } from "@/api/desktop";
  import Button from "@/components/Button.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Empty from "@/components/Empty.svelte";
  import Path from "@/components/Path.svelte";
  import { importBackup } from "@/transfer/commands";
  import { ownerName, t } from "@/words/words.svelte";

  let { agents }: { agents: FoundAgent[] } = $props();
</script>

<Empty icon={FolderSearch} title={t("overview-nothing")} text={t("overview-nothing-text")}>
  <div class="inline">
    <CommandButton command={addPlace("folder")} look="primary" />
    <CommandButton command={importBackup()} />
    <Button label={t("ui-try-demo")} onclick={desktop.openDemo} />
  </div>
  <h3 class="faint small">{t("overview-looked-in")}</h3>
  <dl class="card">
    {#each agents as { name, looked_in } (name)}
      <div>
        <dt>{ownerName(name)}</dt>
        <dd>
          {#each looked_in as path, index (index)}<Path {path} />{/each}
        </dd>
      </div>
    {/each}
  </dl>
</Empty>

<style>
  h3 {
    margin-block: var(--space-2) calc(-1 * var(--space-2));
    font-weight: var(--medium);
  }

  dl {
    width: 100%;
  }

  dl > div {
    display: grid;
    grid-template-columns: 140px minmax(0, 1fr);
    padding: var(--space-2) var(--space-3);
  }

  dd {
    display: grid;
  }
</style>
