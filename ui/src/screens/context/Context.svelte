<!-- @component All that an agent is given for a project and branch. The route's `store` is the project. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { copyText } from "@/actions/copy";
  import type { ContextQuery } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import { offer } from "@/commands/commands.svelte";
  import { offerSteps } from "@/commands/steps";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Frame from "@/components/Frame.svelte";
  import { gradually } from "@/components/gradually.svelte";
  import Header from "@/components/Header.svelte";
  import Page from "@/components/Page.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Segments from "@/components/Segments.svelte";
  import Meter from "@/gauges/Meter.svelte";
  import { sizeOf } from "@/gauges/words";
  import Runs from "@/items/Runs.svelte";
  import { shortPath } from "@/shell/app.svelte";
  import { go, mark, showItem } from "@/shell/router.svelte";
  import type { ScreenProps } from "@/shell/screen";
  import { dotted, say, t } from "@/words/words.svelte";
  import LeftOut from "./LeftOut.svelte";

  /** So many agents fit side by side in the header. */
  const IN_SIGHT = 4;

  let { route }: ScreenProps = $props();

  /** An agent's id, or "handed". Until one is chosen, it is the first of the person's agents. */
  let chosen = $state(untrack(() => route.part ?? undefined));
  let query = $state<ContextQuery>({ project: untrack(() => route.store) });

  const agents = live("context_agents", () => null);
  const viewer = $derived(chosen ?? agents.value?.[0]?.id ?? "");
  const projects = live("context_projects", () => null);
  const own = live("context", () =>
    viewer && viewer !== "handed" ? { ...query, agent: viewer } : undefined,
  );
  const handed = live("context_handed", () => (viewer === "handed" ? { ...query } : undefined));
  const answer = $derived(viewer === "handed" ? handed : own);
  const seen = $derived(answer.last);
  const files = gradually(() => seen?.instructions ?? [], 4);
  const sections = gradually(() => seen?.sections ?? [], 1);

  const connections = live("connections", () => (agents.value?.length === 1 ? null : undefined));
  const hasOthers = $derived(
    (agents.value && agents.value.length !== 1) ||
      connections.value?.clients.some(({ connected }) => connected),
  );
  const viewers = $derived([
    ...(agents.value ?? []).map(({ id, name, heeds_branch }) => ({ value: id, label: name, heeds_branch })),
    ...(hasOthers ? [{ value: "handed", label: t("context-agent-handed"), heeds_branch: true }] : []),
  ]);
  const places = $derived([
    { value: undefined, label: t("context-no-project") },
    ...(projects.value ?? []).map(({ id, name }) => ({ value: id, label: name })),
  ]);
  const copy = $derived({
    id: "copy",
    label: t("context-copy"),
    keys: ["c"],
    run: () => copyText(seen?.whole ?? ""),
  });

  function view(to: string) {
    chosen = to;
    query.profile = undefined;
  }

  offerSteps();
  offer(() => [
    ...viewers.map(({ value, label }, index) => ({
      id: value,
      label,
      keys: [`${index + 1}`],
      run: () => view(value),
    })),
    copy,
  ]);
  $effect(() => mark({ store: query.project, part: chosen }));
</script>

{#snippet choice(key: "branch" | "profile", names: string[])}
  {#if names.length > 1}
    <Choice
      quiet
      label={t(`context-${key}`)}
      options={names.map((value) => ({ value, label: value }))}
      value={seen?.[key]}
      onchange={(name) => (query[key] = name ?? undefined)}
    />
  {/if}
{/snippet}

<Header title={t("nav-context")}>
  <Choice
    quiet
    label={t("ui-project")}
    options={places}
    value={query.project}
    onchange={(project) => (query = { project, profile: query.profile })}
  />
  {#if viewers.find(({ value }) => value === viewer)?.heeds_branch}
    {@render choice("branch", seen?.branches ?? [])}
  {/if}
  {@render choice("profile", seen?.profiles ?? [])}
  {#snippet tools()}
    {#if viewers.length > IN_SIGHT}
      <Choice label={t("context-agent")} options={viewers} value={viewer} onchange={view} />
    {:else}
      <Segments label={t("context-agent")} options={viewers} value={viewer} onchange={view} />
    {/if}
  {/snippet}
</Header>
<Page label={t("nav-context")}>
  <Refused refusal={answer.refusal} />
  {#if seen}
    <div class="summary">
      <div class="inline">
        <p class="grow total figures" data-size>{seen.whole ? sizeOf(seen.total) : t("context-nothing")}</p>
        {#if seen.whole}<CommandButton command={copy} />{/if}
      </div>
      {#each viewer === "handed" ? [t("context-handed-text")] : seen.remarks.map(say) as remark, nth (nth)}
        <p class="faint small">{remark}</p>
      {/each}
      {#if !seen.whole && !query.project && places.length > 1}<p>{t("context-choose-project")}</p>{/if}
    </div>
    {#if seen.left_out.length}<LeftOut all={seen.left_out} />{/if}
    {#if seen.instructions.length}
      <Section title={t("context-instructions")}>
        {#each seen.gauges as gauge (gauge.id)}
          <div class="card gauge"><Meter {gauge} title={t("rules-room", { agent: gauge.reader })} /></div>
        {/each}
        {#each files.rows as { item, path, size }, index (path)}
          <Frame>
            {#snippet caption()}
              <span class="cut">{shortPath(path)}</span>
              <span class="cut grow faint figures">{sizeOf(size)}</span>
              {#if item}
                <Button
                  label={t("ui-show-in-library")}
                  look="quiet"
                  data-step
                  onclick={() => showItem(item)}
                />
              {/if}
            {/snippet}
            <pre class="source selectable" data-instructions><Runs
                runs={seen.instruction_runs[index] ?? []}
              /></pre>
          </Frame>
        {/each}
      </Section>
    {/if}
    {#if seen.sections.length}
      <Section title={t(seen.instructions.length || seen.hook ? "rules-memory" : "context-given")}>
        {#each sections.rows as { store, place, store_name, size }, index (store)}
          <Frame>
            {#snippet caption()}
              <span class="cut">{dotted(place, store_name)}</span>
              <span class="cut grow faint figures">{sizeOf(size)}</span>
              <Button
                label={t("context-make-room")}
                look="quiet"
                data-step
                onclick={() => go({ screen: "budget", store })}
              />
            {/snippet}
            <pre class="source selectable" data-given><Runs runs={seen.runs[index] ?? []} /></pre>
          </Frame>
        {/each}
      </Section>
    {/if}
    {#if seen.hook}
      <Section title={t("rules-hook")}>
        <Frame>
          {#snippet caption()}<span class="cut grow faint figures">{sizeOf(seen.hook_size)}</span>{/snippet}
          <pre class="source selectable" data-hook><Runs runs={seen.hook_runs} /></pre>
        </Frame>
      </Section>
    {/if}
  {/if}
</Page>

<style>
  .total {
    font-size: var(--size-title);
    font-weight: var(--bold);
    line-height: var(--space-8);
  }

  .gauge {
    padding: 10px var(--space-3);
  }

  .summary {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
  }
</style>
