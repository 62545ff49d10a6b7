<!-- @component What one agent is given when a conversation starts, and what that costs. -->
<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { Id, Told } from "@/api/bindings";
  import Link from "@/components/Link.svelte";
  import { go } from "@/shell/router.svelte";
  import { dotted, number, say, t } from "@/words/words.svelte";

  /** The cheaper parts are one line. */
  const NAMED = 4;

  interface Props {
    told: Told;
    project: Id | undefined;
    /** The name of the page's own place, which goes without saying. */
    here: string;
  }

  let { told, project, here }: Props = $props();

  const { agent, tokens, past_limit } = $derived(told);
  const parts = $derived.by(() => {
    const all = told.parts.map(({ name, place, tokens }) => ({
      label: dotted(name, place && say(place) !== here && place),
      tokens,
    }));
    if (all.length <= NAMED + 1) return all;
    const rest = all.splice(NAMED);
    const label = t("ui-and-more", { count: rest.length });
    return [...all, { label, tokens: rest.reduce((sum, part) => sum + part.tokens, 0) }];
  });
</script>

<Link data-told={agent.id} onclick={() => go({ screen: "context", store: project, part: agent.id })}>
  <span class="stack grow told">
    <span class="inline">
      <span class="cut grow name">{agent.name}</span>
      <span class="figures">{t("summary-tokens", { count: tokens })}</span>
      <span class="inline faint"><ChevronRight role="img" aria-label={t("nav-context")} /></span>
    </span>
    {#each parts as part, index (index)}
      <span class="part faint small">
        <span class="cut">{part.label}</span>
        <span class="bar"><span style:width="{Math.min(100, (100 * part.tokens) / tokens)}%"></span></span>
        <span class="figures">{number(part.tokens)}</span>
      </span>
    {/each}
    {#if past_limit}<span class="small past">{t("summary-past-limit", { count: past_limit })}</span>{/if}
  </span>
</Link>

<style>
  .name {
    font-weight: var(--medium);
  }

  .part {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 20% 44px;
    align-items: center;
    gap: var(--space-2);
    padding-right: var(--space-6);
  }

  .part > .figures {
    text-align: end;
  }

  .bar,
  .bar > span {
    display: block;
    height: 4px;
    border-radius: 2px;
    background: var(--surface-pressed);
  }

  .bar > span {
    min-width: 2px;
    background: var(--accent-fill);
  }

  .past {
    color: var(--bad);
  }
</style>
