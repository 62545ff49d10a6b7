<script lang="ts">
  import type { Hit, LibraryRow } from "@/api/bindings";
  import { askAhead, live } from "@/api/live.svelte";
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
  import Origin from "@/items/Origin.svelte";
  import Prose from "@/items/Prose.svelte";
  import SkillFiles from "@/items/SkillFiles.svelte";
  import Gone from "@/lists/Gone.svelte";
  import type { List } from "@/lists/list.svelte";
  import { plain } from "@/words/plain";
  import { day } from "@/words/time";
  import { dotted, say, t } from "@/words/words.svelte";
  import Backlinks from "./Backlinks.svelte";
  import FeedbackLine from "./FeedbackLine.svelte";
  import LoadedMark from "./LoadedMark.svelte";
  import { isListed } from "./view";

  type Listed = LibraryRow | Hit;

  let { row, list, editing }: { row: Listed; list: List<Listed>; editing: Editing<Listed> } = $props();

  const item = live("item", () => (list.gone ? undefined : row.id));
  const view = $derived(item.last?.row.id === row.id ? item.last : undefined);
  askAhead("item", () => view && list.at(list.index + 1)?.id);

  const { details } = $derived(row);
  const description = $derived("description" in details ? details.description : tagsOf(row)?.summary);
  const type = $derived(
    details.of === "note" ? details.note_type : details.of === "entity" && details.entity_type,
  );
  const about = $derived(dotted(row.place, row.store_name, row.date && day(row.date), row.time?.slice(0, 5)));
  const save = $derived({ label: t("ui-save"), run: () => editing.save(row) });
  const typed = $derived(["index", "instructions"].includes(row.kind) ? editing.typed(row) : undefined);
  const measured = live("index_gauges", () =>
    typed === undefined ? undefined : { item: row.id, text: typed },
  );
  const gauges = $derived((typed !== undefined && measured.last) || view?.gauges);
</script>

{#key row.id}
  <Page label={row.title}>
    <Gone {list} />
    <Heading {row} {about}>
      {#if type}<Badge label={type} />{/if}
      {#if details.of === "skill" && details.disabled}<Badge label={t("library-disabled")} />{/if}
    </Heading>
    {#if description}<p class="description selectable">{plain(description)}</p>{/if}
    {#if details.of === "skill" && details.flaw}<Notice tone="warn" text={say(details.flaw)} />{/if}
    {#if !list.gone}<Refused refusal={item.refusal} />{/if}

    {#each view?.note?.remarks ?? [] as remark, index (index)}<Notice text={say(remark)} />{/each}

    {#if gauges?.length}
      <div class={["card", { pinned: editing.isOpen(row) }]}>
        {#each gauges as gauge (gauge.id)}<div class="gauge">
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
        store={["note", "index"].includes(row.kind) ? row.store : undefined}
        onclose={editing.close}
      />
    {:else if view?.skill_files.length}
      <SkillFiles files={view.skill_files} />
    {:else if view}
      <Prose html={view.html} />
      {#if row.feedback}<FeedbackLine feedback={row.feedback} />{/if}
    {/if}
    {#if view?.note?.backlinks.length}<Backlinks rows={view.note.backlinks} />{/if}

    {#if view}<footer>
        {#if isListed(row) && row.loaded}<LoadedMark loaded={row.loaded} />{/if}
        {#if view.note?.hook && view.note.hook !== description}<p class="faint small selectable">
            {t("library-hook", { hook: plain(view.note.hook) })}
          </p>{/if}
        {#if !list.gone}<Origin item={row.id} />{/if}
        <Path path={view.path} line={view.line} />
      </footer>{/if}
  </Page>
{/key}

<style>
  .description {
    color: var(--text-soft);
  }

  .gauge {
    padding: 10px var(--space-3);
  }

  .pinned {
    position: sticky;
    top: 0;
    z-index: 1;
    flex: none;
    background: var(--surface);
  }
</style>
