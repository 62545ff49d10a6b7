<!-- @component The Overview's way to the timeline. It shows only where there is a companion. -->
<script lang="ts">
  import { live } from "@/api/live.svelte";
  import Badge from "@/components/Badge.svelte";
  import Link from "@/components/Link.svelte";
  import Section from "@/components/Section.svelte";
  import { go } from "@/shell/router.svelte";
  import { t } from "@/words/words.svelte";

  const SHOWN = 3;

  const timeline = live("timeline", () => null);
  const open = () => go({ screen: "companion" });
</script>

{#if timeline.value && Object.values(timeline.value).some((all) => all.length > 0)}
  <Section title={t("nav-companion")}>
    <div class="card" data-companion>
      {#each timeline.value.past_due.slice(0, SHOWN) as { row, title } (row.id)}
        <Link onclick={open}>
          <span class="cut grow">{title}</span>
          <Badge tone="accent" label={t("companion-past_due")} />
        </Link>
      {/each}
      <Link onclick={open}><span class="faint">{t("companion-summary")}</span></Link>
    </div>
  </Section>
{/if}
