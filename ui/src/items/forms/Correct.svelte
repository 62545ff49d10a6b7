<!-- @component A wrong memory in every place that holds it, or several items side by side. Those that are ticked are mended in one operation. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { SvelteMap, SvelteSet } from "svelte/reactivity";
  import type { Id, Row, Spot } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import type { Closes } from "@/components/dialogs";
  import Frame from "@/components/Frame.svelte";
  import Refused from "@/components/Refused.svelte";
  import Tick from "@/components/Tick.svelte";
  import { day } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import { isNamed, targetOf } from "../kinds";
  import Origin from "../Origin.svelte";
  import TextField from "../TextField.svelte";
  import { Sending, Typed } from "./form.svelte";
  import Form from "./Form.svelte";
  import Line from "./Line.svelte";

  const PARTS = ["text", "description", "title", "hook"] as const;

  let { rows, selected, close }: { rows: [Row, ...Row[]]; selected: string } & Closes<Id> = $props();

  const [row, ...others] = untrack(() => rows);

  let wrong = $state(untrack(() => selected));
  let right = $state("");
  const ticks = new SvelteMap<Id, boolean>();
  const outdated = new SvelteSet<Id>();

  const sending = new Sending();
  const found = live("spots", () => (sending.busy ? undefined : { item: row.id, text: wrong }));
  const ofOthers = others.map(({ id }) =>
    live("spots", () => (sending.busy ? undefined : { item: id, text: "" })),
  );
  const isAsked = (id: Id) => rows.some((row) => row.id === id);
  const spots = $derived.by(() => {
    const asked = [found, ...ofOthers].flatMap(({ last }) => last?.[0] ?? []);
    // Beside several items, further ones are of use only once there are words to look for.
    const further = others.length && !wrong ? [] : (found.last ?? []).filter(({ row }) => !isAsked(row.id));
    return [...asked, ...further].map(mended);
  });
  const chosen = $derived(
    spots.filter(({ ticked, archive, changes }) => ticked && (archive || changes.length > 0)),
  );

  /** Links keep their targets, which are names of files and not words. */
  function reworded(text: string): string {
    if (!wrong || !right) return text;
    const pieces = text.split(/(\[\[[^[\]\n]*\]\]|\]\([^()\n]*\.md\))/);
    return pieces.map((piece, nth) => (nth % 2 ? piece : piece.split(wrong).join(right))).join("");
  }

  function mended(spot: Spot) {
    const { id } = spot.row;
    const parts = PARTS.flatMap((name) => {
      const saved = spot[name];
      const replaced = () => reworded(saved ?? "");
      return saved ? { name, saved, typed: new Typed(id, `correct-${name}`, replaced) } : [];
    });
    const changes = parts.filter(({ saved, typed }) => typed.value !== saved);
    const archive = outdated.has(id);
    // An item that only holds the same words may be about something else.
    const likely =
      isAsked(id) || spot.percent !== null || parts.some(({ typed }) => typed.changed !== undefined);
    return {
      ...spot,
      parts,
      changes,
      archive,
      ticked: ticks.get(id) ?? (archive || (likely && changes.length > 0)),
    };
  }

  async function submit(allow_credential?: true) {
    const sent = chosen;
    const edits = sent
      .filter(({ archive }) => !archive)
      .map(({ row, changes }) => ({
        ...targetOf(row),
        fields: {
          ...Object.fromEntries(changes.map(({ name, typed }) => [name, typed.value])),
          allow_credential,
        },
      }));
    const archive = sent.filter(({ archive }) => archive).map(({ row }) => targetOf(row));
    const outcome = await sending.send(() => call("correct", { edits, archive }));
    if (!outcome) return;
    const done = outcome.results.filter(({ refusal }) => !refusal);
    for (const spot of sent)
      if (done.some(({ id }) => id === spot.row.id)) spot.parts.forEach(({ typed }) => typed.settle());
    close(done.find(({ id }) => id === row.id)?.now ?? row.id);
  }
</script>

<Form
  title={others.length ? t("library-correct-several", { count: rows.length }) : t("library-correct-title")}
  verb={t("library-correct-confirm", { count: chosen.length })}
  wide
  ready={chosen.length > 0 && Boolean(found.value)}
  {sending}
  {submit}
  {close}
>
  <div class="pair">
    <Line name="wrong" hinted focused={!selected} bind:value={wrong} />
    <Line name="right" focused={Boolean(selected)} bind:value={right} />
  </div>
  <Refused refusal={[found, ...ofOthers].find(({ refusal }) => refusal)?.refusal} />
  {#each spots as { row: spot, percent, parts, changes, archive, ticked }, index (spot.id)}
    {const where = $derived(
      dotted(spot.place, spot.store_name, isNamed(spot) && spot.title, spot.date && day(spot.date)),
    )}
    <Frame>
      {#snippet caption()}
        <button
          class="inline grow"
          type="button"
          role="checkbox"
          aria-checked={ticked}
          onclick={() => ticks.set(spot.id, !ticked)}
        >
          <Tick on={ticked} /><span class="cut">{where}</span>
        </button>
        {#if percent}<Badge label={t("library-alike", { percent })} />{/if}
        {#if spot.can.includes("archive")}
          <Button
            label={t(archive ? "library-correct-keep" : "library-correct-archive")}
            look="quiet"
            onclick={() => outdated.delete(spot.id) || outdated.add(spot.id)}
          />
        {/if}
      {/snippet}
      <div class="parts">
        {#if archive}
          <p class="whole faint cut"><s>{spot.excerpt}</s></p>
        {:else}
          {#each parts as { name, typed } (name)}
            {const label = $derived(t(name === "text" ? "ui-text" : `library-field-${name}`))}
            {const changed = $derived(changes.some((part) => part.name === name))}
            <span class={["small cut", changed ? "changed" : "faint"]} aria-hidden="true">{label}</span>
            <div class={{ changed }}>
              <TextField {label} compact value={typed.value} oninput={(text) => (typed.value = text)} />
            </div>
          {/each}
        {/if}
        {#if index === 0 && !others.length}<div class="whole"><Origin item={spot.id} /></div>{/if}
      </div>
    </Frame>
  {/each}
  {#if spots.length === 1}<p class="faint">{t("library-correct-alone")}</p>{/if}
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
