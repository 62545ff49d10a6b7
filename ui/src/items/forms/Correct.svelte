<!-- @component A wrong memory in every place that holds it, or several items side by side. Those that are ticked are mended in one operation. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Id, Row } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { drafts } from "@/api/drafts.svelte";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import type { Closes } from "@/components/dialogs";
  import Frame from "@/components/Frame.svelte";
  import Notice from "@/components/Notice.svelte";
  import Refused from "@/components/Refused.svelte";
  import Sides from "@/components/Sides.svelte";
  import Tick from "@/components/Tick.svelte";
  import { day } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import { isNamed } from "../kinds";
  import Origin from "../Origin.svelte";
  import TextField from "../TextField.svelte";
  import { Correction } from "./correction.svelte";
  import { Sending } from "./form.svelte";
  import Form from "./Form.svelte";
  import Line from "./Line.svelte";

  let { rows, selected, close }: { rows: [Row, ...Row[]]; selected: string } & Closes<Id> = $props();

  const [first, ...others] = untrack(() => rows);
  const sending = new Sending();
  const correction = new Correction(
    [first, ...others].map(({ id }) => id),
    untrack(() => selected),
    () => sending.busy,
  );
  const { found, outdated } = correction;

  const more = $derived(found.last?.more ?? 0);
  const unticked = $derived(correction.entries.filter(({ differs, ticked }) => differs && !ticked).length);

  function cancel() {
    drafts.discard(...correction.keys);
    close();
  }

  async function submit(allow_credential?: true) {
    const { changing, edits, archive } = correction;
    const outcome = await sending.sendEdits(
      () => edits.map((edit) => ({ ...edit, fields: { ...edit.fields, allow_credential } })),
      (edits) => call("correct", { edits, archive }),
    );
    if (!outcome) return;
    const done = outcome.results.filter(({ refusal }) => !refusal);
    for (const entry of changing)
      if (done.some(({ id }) => id === entry.spot.id || id === entry.spot.row.id)) correction.settle(entry);
    // The form stays open for what was refused, so that its text is not lost.
    sending.refusal = outcome.results.find(({ refusal }) => refusal)?.refusal ?? undefined;
    if (sending.refusal) return;
    // What was typed for an item and then unticked must not come back the next time.
    correction.entries.forEach((entry) => correction.settle(entry));
    close(done.find(({ id }) => id === first.id)?.now ?? first.id);
  }
</script>

<Form
  title={others.length ? t("library-correct-several", { count: rows.length }) : t("library-correct-title")}
  verb={t("library-correct-confirm", { count: correction.changing.length })}
  wide
  ready={correction.changing.length > 0 && Boolean(found.value)}
  {sending}
  {submit}
  close={cancel}
>
  <div class="pair">
    <Line name="wrong" hinted focused={!selected} bind:value={correction.wrong} />
    <Line name="right" focused={Boolean(selected)} bind:value={correction.right} />
  </div>
  <Refused refusal={found.refusal} />
  {#each correction.stranded as text, index (index)}
    <Notice tone="warn" text={t("editing-item-gone")} />
    <Sides sides={[{ title: t("editing-mine"), text }]} />
  {/each}
  {#if correction.right.trim() && unticked + more > 1}
    <Notice text={t("editing-unticked", { count: unticked + more })}>
      <Button label={t("editing-tick-all")} data-command="tick-all" onclick={() => correction.tickAll()} />
    </Notice>
  {/if}
  {#each correction.entries as entry, index (entry.spot.id)}
    {const { id, row, percent } = $derived(entry.spot)}
    {const where = $derived(
      dotted(row.place, row.store_name, isNamed(row) && row.title, row.date && day(row.date)),
    )}
    <Frame>
      {#snippet caption()}
        <button
          class="inline grow"
          type="button"
          role="checkbox"
          aria-checked={entry.ticked}
          onclick={() => correction.toggle(entry)}
        >
          <Tick on={entry.ticked} /><span class="cut">{where}</span>
        </button>
        {#if percent}<Badge label={t("library-alike", { percent })} />{/if}
        {#if row.can.includes("archive")}
          <Button
            label={t(entry.archive ? "library-correct-keep" : "library-correct-archive")}
            look="quiet"
            onclick={() => outdated.delete(id) || outdated.add(id)}
          />
        {/if}
      {/snippet}
      <div class="parts">
        {#if entry.archive}
          <p class="whole faint cut"><s>{row.excerpt}</s></p>
        {:else}
          {#each entry.fields as field (field.part)}
            {const label = $derived(t("editing-part", { part: field.part, kind: row.kind }))}
            {const changed = $derived(field.value !== field.base)}
            <span class={["small cut", changed ? "changed" : "faint"]} aria-hidden="true">{label}</span>
            <div class={{ changed }}>
              <TextField
                {label}
                compact
                value={field.value}
                oninput={(text) => correction.type(field, text)}
              />
            </div>
            {#if field.base !== field.saved}
              <div class="whole"><Notice tone="warn" text={t("ui-changed-meanwhile")} /></div>
              <div class="whole"><Sides sides={[{ title: t("ui-on-disk"), text: field.saved }]} /></div>
            {/if}
          {/each}
        {/if}
        {#if index === 0 && !others.length}<div class="whole"><Origin item={row.id} /></div>{/if}
      </div>
    </Frame>
  {/each}
  {#if more > 0}
    <div><Button label={t("ui-show-more", { count: more })} onclick={() => correction.showMore()} /></div>
  {/if}
  {#if correction.entries.length === 1}<p class="faint">{t("library-correct-alone")}</p>{/if}
</Form>

<style>
  .parts {
    display: grid;
    grid-template-columns: 80px minmax(0, 1fr);
    gap: 6px var(--space-2);
    padding: var(--space-2) var(--space-3);
  }

  .parts > span {
    line-height: var(--control);
  }

  .whole {
    grid-column: 1 / -1;
  }

  span.changed {
    color: var(--accent);
    font-weight: var(--medium);
  }

  .changed :global(.field) {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
</style>
