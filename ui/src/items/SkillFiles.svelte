<!-- @component Every file of a skill, in full: any of them may steer or run. -->
<script lang="ts">
  import type { SkillFile } from "@/api/bindings";
  import Frame from "@/components/Frame.svelte";
  import Section from "@/components/Section.svelte";
  import { say, t } from "@/words/words.svelte";
  import Runs from "./Runs.svelte";

  let { files }: { files: SkillFile[] } = $props();
</script>

{#if files.length}
  <Section title={t("ui-files", { count: files.length })}>
    {#each files as { name, source, remark } (name)}
      <Frame>
        {#snippet caption()}
          <span class="grow selectable">{name}</span>
          {#if remark}<span class="remark">{say(remark)}</span>{/if}
        {/snippet}
        {#if source.length}<pre class="source selectable"><Runs runs={source} /></pre>{/if}
      </Frame>
    {/each}
  </Section>
{/if}

<style>
  .remark {
    max-width: 60%;
    color: var(--warn);
    overflow-wrap: anywhere;
  }
</style>
