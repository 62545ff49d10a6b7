<!-- @component The exact text that an agent is given for a project and branch. The route's `store` is the project. -->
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
  import Link from "@/components/Link.svelte";
  import Page from "@/components/Page.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Segments from "@/components/Segments.svelte";
  import { sizeOf } from "@/gauges/words";
  import Runs from "@/items/Runs.svelte";
  import { shortPath } from "@/shell/app.svelte";
  import { go, mark, showItem } from "@/shell/router.svelte";
  import type { ScreenProps } from "@/shell/screen";
  import { dotted, say, t } from "@/words/words.svelte";
  import LeftOut from "./LeftOut.svelte";

  let { route }: ScreenProps = $props();

  /** An agent's id, or "handed". Until one is chosen, the core shows its default. */
  let chosen = $state(untrack(() => route.part ?? undefined));
  let query = $state<ContextQuery>({ project: untrack(() => route.store) });

  const agents = live("context_agents", () => null);
  const viewer = $derived(chosen ?? agents.value?.[0]?.id ?? "");
  const projects = live("context_projects", () => null);
  const own = live("context", () => (chosen === "handed" ? undefined : { ...query, agent: chosen }));
  const handed = live("context_handed", () => (viewer === "handed" ? { ...query } : undefined));
  const answer = $derived(viewer === "handed" ? handed : own);
  const seen = $derived(answer.last);
  const sections = gradually(() => seen?.sections ?? [], 1);

  const viewers = $derived([
    ...(agents.value ?? []).map(({ id, name, heeds_branch }) => ({ value: id, label: name, heeds_branch })),
    { value: "handed", label: t("context-agent-handed"), heeds_branch: true },
  ]);
  const places = $derived([
    { value: undefined, label: t("context-no-project") },
    ...(projects.value ?? []).map(({ id, name }) => ({ value: id, label: name })),
  ]);
  const copy = $derived({
    id: "copy",
    label: t("context-copy"),
    keys: ["c"],
    run: () => copyText(seen?.text ?? ""),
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
    <Segments label={t("context-agent")} options={viewers} value={viewer} onchange={view} />
  {/snippet}
</Header>
<Page label={t("nav-context")}>
  <Refused refusal={answer.refusal} />
  {#if seen}
    <div class="inline">
      <div class="grow">
        <p class="total figures" data-size>{seen.text ? sizeOf(seen.size) : t("context-nothing")}</p>
        <p class="faint">
          {viewer === "handed" ? t("context-handed-text") : seen.remarks.map(say).join(" ")}
        </p>
      </div>
      {#if seen.text}<div class="tool"><CommandButton command={copy} /></div>{/if}
    </div>
    {#if seen.left_out.length}<LeftOut all={seen.left_out} />{/if}
    {#if seen.instructions.length}
      <Section title={t("context-instructions")}>
        <div class="card">
          {#each seen.instructions as { item, path, size } (item)}
            <Link onclick={() => showItem(item)}>
              <span class="cut grow">{shortPath(path)}</span>
              <span class="faint small figures">{sizeOf(size)}</span>
            </Link>
          {/each}
        </div>
      </Section>
    {/if}
    {#if seen.sections.length}
      <Section title={t("context-given")}>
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
  {/if}
</Page>

<style>
  .total {
    font-size: var(--size-title);
    font-weight: var(--bold);
    line-height: var(--space-8);
  }

  .tool {
    flex: none;
    align-self: start;
  }
</style>
