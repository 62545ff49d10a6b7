<script lang="ts">
  import FileText from "@lucide/svelte/icons/file-text";
  import type { Row } from "@/api/bindings";
  import NavButton from "@/components/NavButton.svelte";
  import Section from "@/components/Section.svelte";
  import { showItem } from "@/shell/router.svelte";
  import { plain } from "@/words/plain";
  import { t } from "@/words/words.svelte";

  let { rows }: { rows: Row[] } = $props();
</script>

<Section title={t("library-backlinks")}>
  <div class="links">
    {#each rows as { id, title, archived } (id)}
      <NavButton label={plain(title)} icon={FileText} current={false} onclick={() => showItem(id)}>
        {archived ? t("ui-archived") : ""}
      </NavButton>
    {/each}
  </div>
</Section>

<style>
  .links {
    margin-inline: calc(-1 * var(--space-2));
  }
</style>
