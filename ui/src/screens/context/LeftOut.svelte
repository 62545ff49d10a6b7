<script lang="ts">
  import type { LeftOut } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { inTurn } from "@/api/work.svelte";
  import Button from "@/components/Button.svelte";
  import Link from "@/components/Link.svelte";
  import Section from "@/components/Section.svelte";
  import { go } from "@/shell/router.svelte";
  import { plain } from "@/words/plain";
  import { dotted, say, t } from "@/words/words.svelte";

  const FIRST = 5;
  const MORE = 50;

  let { all }: { all: LeftOut[] } = $props();

  let shown = $state(FIRST);

  function open({ reason, store, item, path }: LeftOut) {
    if (reason === "past_cap" && !path) go({ screen: "budget", store });
    else if (reason === "hidden") go({ screen: "settings", part: "stores" });
    else go({ screen: "library", store, item });
  }
</script>

{#snippet lines({ title, place, store_name, why }: LeftOut)}
  <span class="grow stack">
    <span class="cut">{title ? plain(title) : dotted(place, store_name)}</span>
    <span class="faint small">{say(why)}</span>
  </span>
{/snippet}

<Section title={t("context-left-out")}>
  <div class="card" data-left-out>
    {#each all.slice(0, shown) as one, index (index)}
      {#if one.reason === "untrusted"}
        <div class="inline asks">
          {@render lines(one)}
          <Button label={t("context-read")} look="quiet" data-step onclick={() => open(one)} />
          <Button
            label={t("context-trust")}
            onclick={() => inTurn(() => call("trust_store", { store: one.store, trusted: true }))}
          />
        </div>
      {:else if one.path && !one.item && one.reason !== "hidden"}
        <div class="inline asks">{@render lines(one)}</div>
      {:else}
        <Link onclick={() => open(one)}>{@render lines(one)}</Link>
      {/if}
    {/each}
    {#if all.length > shown}
      <Link onclick={() => (shown += MORE)}>
        <span class="faint">{t("ui-show-more", { count: all.length - shown })}</span>
      </Link>
    {/if}
  </div>
</Section>

<style>
  .asks {
    padding: 10px var(--space-3);
  }
</style>
