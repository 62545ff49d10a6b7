<script lang="ts">
  import Link from "@/components/Link.svelte";
  import { SCREENS } from "@/screens";
  import { app } from "@/shell/app.svelte";
  import { go } from "@/shell/router.svelte";
  import { dotted, number, t } from "@/words/words.svelte";

  const tiles = $derived.by(() => {
    const { waiting, due, unseen, kinds } = app.state;
    const parts = (["suggestions", "skills", "saved"] as const).map(
      (part) => waiting[part] > 0 && t(`overview-waiting-${part}`, { count: waiting[part] }),
    );
    return [
      { screen: "inbox", count: waiting.total, detail: dotted(...parts) },
      ...(kinds.includes("todo") ? [{ screen: "todos", count: due, detail: undefined }] : []),
      { screen: "activity", count: unseen, detail: undefined },
    ];
  });
</script>

<div class="tiles">
  {#each tiles as { screen, count, detail } (screen)}
    {const Icon = $derived(SCREENS.find(({ id }) => id === screen)?.icon)}
    <div class="card">
      <Link onclick={() => go({ screen })}>
        <span class="tile grow">
          <span class="inline name"><Icon /><span class="cut">{t(`overview-tile-${screen}`)}</span></span>
          <span class={["figure figures", { faint: count === 0 }]}>{number(count)}</span>
          <span class="faint small">{detail || t(`overview-tile-${screen}-detail`, { count })}</span>
        </span>
      </Link>
    </div>
  {/each}
</div>

<style>
  .tiles {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: var(--space-4);
  }

  .card {
    display: grid;
  }

  .tile {
    display: flex;
    flex-direction: column;
    align-self: start;
    padding-block: 2px;
  }

  .name {
    color: var(--text-soft);
    font-weight: var(--medium);
  }

  .figure {
    margin-top: var(--space-1);
    font-size: var(--size-figure);
    font-weight: var(--bold);
    line-height: 32px;
  }
</style>
