<!-- @component Overview's way into Checkup. It has its full height before the answer comes, so nothing moves. -->
<script lang="ts">
  import Stethoscope from "@lucide/svelte/icons/stethoscope";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import { app } from "@/shell/app.svelte";
  import { go } from "@/shell/router.svelte";
  import { dotted, t } from "@/words/words.svelte";

  // It reads every store, so it waits until the rest is on screen.
  const checkup = live("checkup", () => (app.drawn ? { limit: 0 } : undefined));
  const counts = $derived(checkup.value?.counts);
</script>

<section class="card inline" aria-label={t("nav-checkup")} data-start>
  <span class="emblem"><Stethoscope /></span>
  {#if counts}
    {const { memories, confirmed, doubtful, projects, kinds } = $derived(counts)}
    <div class="grow lines">
      <h2>
        {t("checkup-start-found", { count: memories, projects: projects.length })}
        {#if memories}{t("checkup-start-with", { count: doubtful })}{/if}
      </h2>
      <p class="faint small">
        {dotted(...kinds.map(([kind, count]) => t("checkup-start-kind", { kind, count }))) ||
          t("checkup-progress", { confirmed, count: memories })}
      </p>
    </div>
    {#if doubtful}
      <Button
        label={t("checkup-start")}
        look="primary"
        keys="g c"
        data-step
        onclick={() => go({ screen: "checkup" })}
      />
    {:else if confirmed < memories}
      <Button
        label={t("checkup-start-oldest")}
        data-step
        onclick={() => go({ screen: "checkup", part: "all" })}
      />
    {/if}
  {:else if !checkup.refusal}
    <p class="faint" role="status">{t("checkup-checking")}</p>
  {/if}
</section>

<style>
  section.card {
    flex-wrap: wrap;
    gap: var(--space-3);
    min-height: 72px;
    padding: var(--space-3) var(--space-4);
  }

  section.card > :global(*) {
    border-top: none;
  }

  .emblem {
    display: flex;
    padding: var(--space-2);
    border-radius: var(--radius);
    background: var(--accent-wash);
    color: var(--accent);
  }

  .lines {
    flex-basis: 200px;
  }

  h2 {
    font-size: var(--size-reading);
  }
</style>
