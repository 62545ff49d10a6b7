<!-- @component Typed text that was never saved. It is here even if its item has gone. -->
<script lang="ts">
  import { copyText } from "@/actions/copy";
  import { drafts } from "@/api/drafts.svelte";
  import Button from "@/components/Button.svelte";
  import Section from "@/components/Section.svelte";
  import { go } from "@/shell/router.svelte";
  import { t } from "@/words/words.svelte";

  const EXCERPT = 300;
</script>

{#if drafts.all().length}
  <Section title={t("overview-drafts")}>
    <ul class="card">
      {#each drafts.all() as [key, text] (key)}
        {const [screen = "", item] = $derived(key.split(":"))}
        <li class="inline">
          <span class="faint">{t(`nav-${screen}`)}</span>
          <span class="cut grow">{text.slice(0, EXCERPT)}</span>
          <Button label={t("overview-resume")} data-step onclick={() => go({ screen, item })} />
          <Button label={t("ui-copy")} look="quiet" onclick={() => copyText(text)} />
          <Button label={t("ui-discard")} look="quiet" onclick={() => drafts.discard(key)} />
        </li>
      {/each}
    </ul>
  </Section>
{/if}

<style>
  li {
    padding: 6px 6px 6px var(--space-3);
  }
</style>
