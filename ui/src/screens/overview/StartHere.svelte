<!-- @component Overview's headline and way into Checkup. It has its full height before the answer comes, so nothing moves. -->
<script lang="ts">
  import type { CheckupCounts } from "@/api/bindings";
  import { type Command, offer } from "@/commands/commands.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import { go } from "@/shell/router.svelte";
  import { dotted, t } from "@/words/words.svelte";

  let { counts }: { counts: CheckupCounts | undefined } = $props();

  const start = $derived.by((): Command[] => {
    if (!counts || (!counts.doubtful && counts.confirmed === counts.memories)) return [];
    const part = counts.doubtful ? undefined : "all";
    const label = t(counts.doubtful ? "checkup-start" : "checkup-start-oldest");
    return [{ id: "start", label, keys: ["enter"], run: () => go({ screen: "checkup", part }) }];
  });

  offer(() => start);
</script>

<section class="inline" aria-label={t("nav-checkup")} data-start>
  {#if counts}
    {const { memories, confirmed, doubtful, projects, kinds } = $derived(counts)}
    <div class="grow lines">
      <h2>
        <span>{t("checkup-start-found", { count: memories, projects: projects.length })}</span>
        {#if memories}<span>{t("checkup-start-with", { count: doubtful })}</span>{/if}
      </h2>
      <p class="faint">
        {#if memories}
          {dotted(...kinds.map(([kind, count]) => t("checkup-start-kind", { kind, count }))) ||
            t("checkup-progress", { confirmed, count: memories })}
        {:else}{t("overview-no-memories")}{/if}
      </p>
    </div>
    {#each start as command (command.id)}<CommandButton
        {command}
        look={doubtful ? "primary" : "plain"}
      />{/each}
  {:else}
    <p class="faint" role="status">{t("checkup-checking")}</p>
  {/if}
</section>

<style>
  section {
    flex-wrap: wrap;
    gap: var(--space-3);
    min-height: 52px;
  }

  .lines {
    flex-basis: 200px;
  }

  h2 {
    font-size: var(--size-headline);
    line-height: 28px;
    margin-block: 2px;
  }

  /* The line breaks between the two sentences, if it must. */
  h2 > span {
    display: inline-block;
  }
</style>
