<!-- @component What a move or a copy would do, and all that its target cannot hold. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Destination, Outcome, Row } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import type { Closes } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import Refused from "@/components/Refused.svelte";
  import Segments from "@/components/Segments.svelte";
  import { dotted, explain, say, t } from "@/words/words.svelte";
  import Changes from "../Changes.svelte";
  import { targetOf } from "../kinds";
  import { Sending } from "./form.svelte";
  import Form from "./Form.svelte";
  import NoteType from "./NoteType.svelte";

  let { rows, to, copying, close }: { rows: Row[]; to: Destination; copying: boolean } & Closes<Outcome> =
    $props();

  let copy = $state(untrack(() => copying));
  let type = $state("");

  const sending = new Sending();
  const action = $derived({ items: rows.map(targetOf), to: to.store, copy, note_type: type || undefined });
  const preview = live("move_preview", () => (sending.busy ? undefined : action));
  const form = live("note_form", () =>
    to.role === "notes" && rows.some(({ kind }) => kind !== "note") ? to.store : undefined,
  );
  const verb = $derived(t(copy ? "ui-copy" : "inbox-move"));
  const refused = $derived(
    preview.last?.results.flatMap(({ refusal }, nth) =>
      refusal ? `${rows[nth]?.title}: ${explain(refusal)}` : [],
    ),
  );

  async function submit() {
    const outcome = await sending.send(() => call("move_items", action));
    if (outcome) close(outcome);
  }
</script>

<Form
  title={t(copy ? "library-copy-title" : "library-move-title", {
    count: rows.length,
    to: dotted(to.place, to.name),
  })}
  {verb}
  wide
  ready={Boolean(preview.value) && !preview.refusal}
  {sending}
  {submit}
  {close}
>
  <div class="choices">
    <Segments
      label={t("ui-actions")}
      options={[
        { value: false, label: t("inbox-move") },
        { value: true, label: t("ui-copy") },
      ]}
      value={copy}
      onchange={(to) => (copy = to)}
    />
    {#if form.last}<NoteType types={form.last.types} bind:value={type} />{/if}
  </div>
  <Refused refusal={preview.refusal} />
  {#if preview.last && !preview.refusal}
    {#each refused ?? [] as text, index (index)}<Notice tone="bad" {text} />{/each}
    {#if preview.last.losses.length}
      <section class="losses selectable" aria-label={t("library-losses")}>
        <h3>{t("library-losses")}</h3>
        {#each preview.last.losses as { item, title, what } (item)}
          {#if rows.length > 1}<p class="cut title">{title}</p>{/if}
          <ul>
            {#each what as phrase, index (index)}<li>{say(phrase)}</li>{/each}
          </ul>
        {/each}
      </section>
    {:else}
      <Notice text={t("library-no-losses")} />
    {/if}
    <Changes changes={preview.last} />
  {/if}
</Form>

<style>
  .choices {
    display: flex;
    align-items: end;
    gap: var(--space-3);
  }

  .losses {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--warn-wash);
  }

  h3 {
    color: var(--warn);
  }

  .title {
    margin-top: var(--space-2);
    font-weight: var(--medium);
  }

  ul {
    padding-left: var(--space-5);
    list-style: disc;
  }
</style>
