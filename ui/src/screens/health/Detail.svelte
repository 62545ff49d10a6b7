<script lang="ts">
  import Eraser from "@lucide/svelte/icons/eraser";
  import Gauge from "@lucide/svelte/icons/gauge";
  import LibraryBig from "@lucide/svelte/icons/library-big";
  import Wrench from "@lucide/svelte/icons/wrench";
  import Forget from "@/actions/Forget.svelte";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import { type Command, offer } from "@/commands/commands.svelte";
  import ActionBar from "@/components/ActionBar.svelte";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import { show } from "@/components/dialogs";
  import Frame from "@/components/Frame.svelte";
  import Page from "@/components/Page.svelte";
  import Section from "@/components/Section.svelte";
  import Segments from "@/components/Segments.svelte";
  import { openInEditor } from "@/items/commands";
  import { isNamed } from "@/items/kinds";
  import Runs from "@/items/Runs.svelte";
  import Gone from "@/lists/Gone.svelte";
  import type { List } from "@/lists/list.svelte";
  import { go, showItem } from "@/shell/router.svelte";
  import { reattachStore } from "@/transfer/commands";
  import { dotted, say, t } from "@/words/words.svelte";
  import Cause from "./Cause.svelte";
  import Preview from "./Preview.svelte";
  import { dismissal, type Finding, repair } from "./repair";

  let { finding, list }: { finding: Finding; list: List<Finding> } = $props();

  let chosen = $state(0);

  const remedies = $derived(list.gone ? [] : finding.remedies);
  const remedy = $derived(remedies[chosen] ?? remedies[0]);
  const repairs = $derived(remedy && [{ finding: finding.id, fix: remedy.fix }]);
  const forecast = live("preview_repairs", () => repairs);
  const examined = live("examine", () => ({ items: finding.items, line: finding.line }));

  const main = $derived.by(() => {
    const [row, wanted, commands] = [finding, repairs, [] as Command[]];
    if (remedy && wanted) {
      const run = () => list.decide([row], () => repair(wanted));
      commands.push({ id: "fix", label: say(remedy.label), icon: Wrench, keys: ["f"], run });
    }
    if (remedy?.fix.fix === "redact") {
      const { item, nth } = remedy.fix;
      const run = () => show(Forget, { credential: { item, nth } });
      commands.push({ id: "forget", label: t("forget-command"), icon: Eraser, run });
    }
    if (row.kind === "project-gone" && row.store) commands.push(reattachStore(row.store));
    if (row.needs_room && row.store) {
      const route = { screen: "budget", store: row.store };
      const run = () => go(route);
      commands.push({ id: "budget", label: t("health-make-room"), icon: Gauge, keys: ["b"], run });
    }
    return commands;
  });

  const open = $derived({ ...openInEditor(finding.id), run: () => call("open_diagnosis", finding.id) });
  const library = $derived(
    finding.items.slice(0, 1).map((item): Command => {
      return { id: "show", label: t("ui-show-in-library"), icon: LibraryBig, run: () => showItem(item) };
    }),
  );

  offer(() => {
    const run = () => (chosen = (chosen + 1) % remedies.length);
    return remedies.length > 1 ? [{ id: "other-fix", label: t("health-other-fix"), keys: ["n"], run }] : [];
  });
</script>

<Page label={finding.title}>
  <Gone {list} />
  <Cause {finding} />
  {#if remedy}
    <Section title={t("health-the-fix")}>
      {#snippet aside()}
        {#if remedy.safe}<Badge tone="good" label={t("health-loses-nothing")} />{/if}
      {/snippet}
      {#if remedies.length > 1}
        <div>
          <Segments
            label={t("health-other-fix")}
            options={remedies.map(({ label }, value) => ({ value, label: say(label) }))}
            value={chosen}
            onchange={(to) => (chosen = to)}
          />
        </div>
      {/if}
      <Preview {forecast} />
      {#if forecast.refusal?.code === "over_cap" && finding.store}
        {const store = $derived(finding.store)}
        <div><Button label={t("health-make-room")} onclick={() => go({ screen: "budget", store })} /></div>
      {/if}
    </Section>
  {/if}
  {#if examined.value?.length}
    <Section title={t("health-as-it-is")}>
      {#each examined.value as { row, passage: [before, meant, after] } (row.id)}
        <Frame>
          {#snippet caption()}
            <span class="cut grow">{dotted(isNamed(row) && row.title, row.place, row.store_name)}</span>
          {/snippet}
          <pre class="source selectable"><Runs runs={before} /><mark><Runs runs={meant} /></mark><Runs
              runs={after}
            /></pre>
        </Frame>
      {/each}
    </Section>
  {/if}
</Page>
{#if !list.gone}
  <ActionBar
    main={[...(main.length ? main : [open]), dismissal(list, [finding])]}
    more={[...(main.length ? [open] : []), ...library]}
  />
{/if}

<style>
  pre {
    padding: var(--space-2) var(--space-3);
  }

  mark {
    display: block;
    margin-inline: calc(-1 * var(--space-3));
    padding-inline: var(--space-3);
    background: var(--warn-wash);
    box-shadow: inset 2px 0 var(--warn-fill);
    color: inherit;
  }
</style>
