<script lang="ts">
  import type { Row } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import Badge from "@/components/Badge.svelte";
  import Notice from "@/components/Notice.svelte";
  import Page from "@/components/Page.svelte";
  import Path from "@/components/Path.svelte";
  import Refused from "@/components/Refused.svelte";
  import Meter from "@/gauges/Meter.svelte";
  import type { Editing } from "@/items/editing.svelte";
  import Editor from "@/items/Editor.svelte";
  import Heading from "@/items/Heading.svelte";
  import { tagsOf } from "@/items/kinds";
  import Prose from "@/items/Prose.svelte";
  import SkillFiles from "@/items/SkillFiles.svelte";
  import Gone from "@/lists/Gone.svelte";
  import type { List } from "@/lists/list.svelte";
  import { day } from "@/words/time";
  import { dotted, say, t } from "@/words/words.svelte";

  let { row, list, editing }: { row: Row; list: List<Row>; editing: Editing<Row> } = $props();

  const item = live("item", () => (list.gone ? undefined : row.id));
  const view = $derived(item.last?.row.id === row.id ? item.last : undefined);
  live("item", () => view && list.at(list.index + 1)?.id);

  const { details } = $derived(row);
  const description = $derived("description" in details ? details.description : tagsOf(row)?.summary);
  const type = $derived(
    details.of === "note" ? details.note_type : details.of === "entity" && details.entity_type,
  );
  const about = $derived(dotted(row.place, row.store_name, row.date && day(row.date), row.time?.slice(0, 5)));
  const save = $derived(list.gone ? undefined : { label: t("ui-save"), run: () => editing.save(row) });
</script>

{#key row.id}
  <Page label={row.title}>
    <Gone {list} />
    <Heading {row} {about}>
      {#if type}<Badge label={type} />{/if}
      {#if details.of === "skill" && details.disabled}<Badge label={t("library-disabled")} />{/if}
    </Heading>
    {#if description}<p class="description selectable">{description}</p>{/if}
    {#if details.of === "skill" && details.flaw}<Notice tone="warn" text={say(details.flaw)} />{/if}
    {#if !list.gone}<Refused refusal={item.refusal} />{/if}

    {#if view?.gauges.length}
      <div class="card">
        {#each view.gauges as gauge (gauge.id)}<div class="gauge">
            <Meter {gauge} title={gauge.reader} />
          </div>{/each}
      </div>
    {/if}

    {#if editing.isOpen(row)}
      <Editor
        draft={editing.key(row)}
        text={view?.text}
        wanted={editing.isWanted(row)}
        {save}
        onclose={editing.close}
      />
    {:else if view?.skill_files.length}
      <SkillFiles files={view.skill_files} />
    {:else if view}
      <Prose html={view.html} />
    {/if}

    {#if view}<footer><Path path={view.path} line={view.line} /></footer>{/if}
  </Page>
{/key}

<style>
  .description {
    color: var(--text-soft);
  }

  .gauge {
    padding: 10px var(--space-3);
  }

  footer {
    padding-top: var(--space-3);
    border-top: var(--hairline);
  }
</style>
