<!-- @component One entity: its observations beside its relations. -->
<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import ArrowRight from "@lucide/svelte/icons/arrow-right";
  import type { EntityRow } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import { gradually } from "@/components/gradually.svelte";
  import Notice from "@/components/Notice.svelte";
  import Path from "@/components/Path.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Gone from "@/lists/Gone.svelte";
  import { say, t } from "@/words/words.svelte";
  import { onRelation, type Scene } from "./commands";
  import Line from "./Line.svelte";
  import Observations from "./Observations.svelte";
  import Swatch from "./Swatch.svelte";

  const BATCH = 25;

  let { scene, row, tokenOf }: { scene: Scene; row: EntityRow; tokenOf: (type: string | null) => string } =
    $props();

  let relations = $state(BATCH);

  const { graph, list, select } = $derived(scene);
  const entity = live("graph_entity", () =>
    list.gone ? undefined : { store: graph.id, name: row.title, relations },
  );
  const view = $derived(entity.last);
  const lines = gradually(() => view?.relations ?? [], 6);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be within reach of the keyboard) -->
<div class="entity" role="region" aria-label={row.title} tabindex="0" data-scrolls>
  <Gone {list} />
  <header class="inline">
    <h2 class="selectable">{row.title}</h2>
    <span class="inline faint type">
      <Swatch token={tokenOf(row.entity_type)} /><span class="cut">{row.entity_type}</span>
    </span>
  </header>
  {#if !view && !list.gone}<Refused refusal={entity.refusal} />{/if}
  {#if view}
    {#each view.warnings as warning, index (index)}<Notice tone="warn" text={say(warning)} />{/each}
    <div class="columns">
      <Observations store={graph.id} entity={view} />
      <Section title={t("count-relation", { count: view.row.relations })}>
        {#if view.relations.length}
          <ul class="card">
            {#each lines.rows as { relation, outgoing, other, cut } (JSON.stringify(relation))}
              {const name = $derived(outgoing ? relation.to : relation.from)}
              {const Arrow = $derived(outgoing ? ArrowRight : ArrowLeft)}
              <Line commands={onRelation(graph, relation)}>
                <div
                  class="inline relation"
                  title="{relation.from} → {relation.relationType} → {relation.to}"
                >
                  <span class="inline faint verb">
                    <Arrow role="img" aria-label={t(outgoing ? "graph-outgoing" : "graph-incoming")} /><span
                      class="cut"
                    >
                      {relation.relationType}
                    </span>
                  </span>
                  {#if other}
                    <button type="button" class="inline" onclick={() => select(other[0])}>
                      <Swatch token={tokenOf(other[1])} /><span class="cut">{name}</span>
                    </button>
                  {:else}
                    <span class="cut">{name}</span>
                    <Badge tone="warn" label={t("graph-missing")} />
                  {/if}
                  {#if cut}<Badge tone="warn" label={t("graph-cut-mark")} />{/if}
                </div>
              </Line>
            {/each}
            {#if view.row.relations > view.relations.length}
              <li>
                <Button
                  label={t("ui-show-more", { count: view.row.relations - view.relations.length })}
                  look="quiet"
                  onclick={() => (relations += 4 * BATCH)}
                />
              </li>
            {/if}
          </ul>
        {:else}
          <p class="faint">{t("graph-no-relations")}</p>
        {/if}
      </Section>
    </div>
    <footer class="small faint">
      {#each view.asides as aside, index (index)}<p>{say(aside)}</p>{/each}
      <Path path={view.path} line={view.line} />
    </footer>
  {/if}
</div>

<style>
  .entity {
    display: grid;
    grid-auto-rows: max-content;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4) var(--space-6);
    overflow-y: auto;
    outline-offset: -2px;
  }

  h2 {
    font-size: var(--size-title);
  }

  .type,
  .verb,
  button {
    gap: 6px;
  }

  .type {
    flex: none;
    max-width: 40%;
  }

  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(280px, 100%), 1fr));
    align-items: start;
    gap: var(--space-4);
  }

  .verb {
    flex: none;
    width: 38%;
  }

  button:hover {
    text-decoration: underline;
  }
</style>
