<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import Link from "@/components/Link.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import { issueCount } from "@/screens/counts.svelte";
  import { shortPath } from "@/shell/app.svelte";
  import { go } from "@/shell/router.svelte";
  import { say, t } from "@/words/words.svelte";

  const FIRST = 4;
  const MORE = 50;

  const findings = live("findings", () => null);
  // They come worst first, so an issue keeps its position. What is only worth knowing is left to Health.
  const issues = $derived(findings.value?.filter(({ severity }) => severity === "issue") ?? []);
  let shown = $state(FIRST);

  async function open(position: number) {
    go({ screen: "health", item: await call("diagnosis_of", position) });
  }
</script>

<Refused refusal={findings.refusal} />
{#if issues.length || issueCount()}
  <Section title={t("overview-findings")}>
    <div class="card">
      {#each issues.slice(0, shown) as { message, path }, position (position)}
        {const text = $derived(say(message).replace(path, shortPath(path)))}
        <Link data-finding onclick={() => open(position)}>
          <span class="mark"><CircleAlert /></span>
          <span class="grow text">
            {text}
            {#if !text.includes(shortPath(path))}<span class="faint small">{shortPath(path)}</span>{/if}
          </span>
        </Link>
      {/each}
      {#if issues.length > shown}
        <Link onclick={() => (shown += MORE)}>
          <span class="faint">{t("ui-show-more", { count: issues.length - shown })}</span>
        </Link>
      {/if}
      <!-- Health looks further than reading the files does: for secrets and broken links, say. -->
      {#if issueCount() > issues.length}
        <Link data-health onclick={() => go({ screen: "health" })}>
          <span class="mark"><CircleAlert /></span>
          <span class="grow">{t("overview-health", { count: issueCount() })}</span>
        </Link>
      {/if}
    </div>
  </Section>
{/if}

<style>
  .mark {
    display: flex;
    align-self: start;
    margin-top: 2px;
    color: var(--bad);
  }

  .text {
    display: grid;
    overflow-wrap: anywhere;
  }
</style>
