<!-- @component One inbox item, with all that a decision on it needs. What the row holds is drawn at once. -->
<script lang="ts">
  import type { InboxRow } from "@/api/bindings";
  import Grounds from "@/audit/Grounds.svelte";
  import Badge from "@/components/Badge.svelte";
  import Notice from "@/components/Notice.svelte";
  import Page from "@/components/Page.svelte";
  import Path from "@/components/Path.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Why from "@/conversations/Why.svelte";
  import Sides from "@/components/Sides.svelte";
  import Editor from "@/items/Editor.svelte";
  import FileChange from "@/items/FileChange.svelte";
  import Heading from "@/items/Heading.svelte";
  import ItemChange from "@/items/ItemChange.svelte";
  import Runs from "@/items/Runs.svelte";
  import SkillFiles from "@/items/SkillFiles.svelte";
  import Gone from "@/lists/Gone.svelte";
  import { day } from "@/words/time";
  import { dotted, explain, say, t } from "@/words/words.svelte";
  import Alikes from "./Alikes.svelte";
  import { verb } from "./commands";
  import Doubts from "./Doubts.svelte";
  import NoteText from "./NoteText.svelte";
  import type { Reviewing } from "./review.svelte";
  import { hitsOf, sortOf } from "./words";

  let { row, inbox }: { row: InboxRow; inbox: Reviewing } = $props();

  const { review, editing, list } = $derived(inbox);
  const plan = $derived(inbox.plan(row));
  const suggested = $derived(row.why === "suggested");
  const happened = $derived(row.line ? `review-line-${row.line}` : `inbox-saved-${row.why}`);
  const reason = $derived(row.details.of === "suggestion" ? row.details.reason : row.proposal?.reason);
  const grounds = $derived(row.proposal?.grounds);
  const goes = $derived(row.why === "deleted" || ["archive", "delete"].includes(row.proposal?.intent ?? ""));
  const brief = $derived(row.why === "changed" || (!!grounds && !goes));
  const about = $derived(
    dotted(
      plan.to?.name ?? sortOf(row),
      plan.to?.place ?? review?.destination?.place ?? row.place,
      hitsOf(row) > 1 && t("inbox-hits", { count: hitsOf(row) }),
      row.date && day(row.date),
    ),
  );
  const save = $derived.by(() => {
    if (!list.gone) return { label: verb("approve", [row]), run: () => inbox.approve(inbox.chosen) };
    // A saved fact leaves the list when an agent changes it. The core follows it, and merges the two.
    return suggested ? undefined : { label: t("ui-save"), run: () => editing.save(row) };
  });
</script>

{#snippet why()}
  {#if reason}
    <p class="reason selectable"><span class="faint">{t("inbox-reason")}</span> {reason}</p>
  {/if}
{/snippet}

{#snippet parts()}
  {#if review?.parts.length}
    <Section title={t(row.kind === "entity" ? "review-parts-entity" : "review-parts-note")}>
      {#each review.parts as diff (diff.row.id)}<ItemChange {diff} title="" />{/each}
    </Section>
  {/if}
{/snippet}

<Page label={row.title} busy={!review && !inbox.refusal && !list.gone}>
  <Gone {list} />
  <Heading {row} {about} branches={plan.branches}>
    {#if !suggested}
      <Badge tone={row.why === "deleted" ? "bad" : "accent"} label={t(happened)} />
    {/if}
    {#if row.proposal?.is_wipe}
      <Badge tone="bad" label={t("sync-wipe", { machine: row.proposal.client })} />
    {:else if row.proposal?.by_sync}
      <Badge label={t("sync-from", { machine: row.proposal.client })} />
    {:else if row.proposal}
      {const { intent, client } = $derived(row.proposal)}
      <Badge tone={goes ? "bad" : "accent"} label={t(`inbox-proposed-${intent}`, { client })} />
      {#if grounds}<Badge tone="warn" label={t(`audit-verdict-${grounds.verdict}`)} />{/if}
    {/if}
    {#if plan.to}<Badge tone="accent" label={t("inbox-moved")} />{/if}
  </Heading>

  <!-- An audit's subject may be a long note, which must not push the case against it out of view. -->
  {#if grounds}
    {@render why()}
    {#if goes}<Grounds {grounds} />{/if}
  {/if}

  <!-- The agent always loads a note's line, so a long note must not push it out of view. -->
  {#if row.kind === "note"}{@render parts()}{/if}

  {#if editing.isOpen(row)}
    <Editor
      draft={editing.key(row)}
      text={review?.text}
      wanted={editing.isWanted(row)}
      {save}
      onclose={editing.close}
    />
  {:else if review?.sides}
    <Sides
      sides={review.sides.map((text, side) => ({
        title: t(side === 0 ? "sync-side-here" : "sync-side-there"),
        text: text ?? t("sync-side-deleted"),
      }))}
    />
  {:else if row.kind === "skill" && suggested && !row.proposal}
    <p class="reading selectable">{row.excerpt}</p>
  {:else if review?.note}
    <div class={{ deleted: goes }} data-source><NoteText note={review.note} {brief} /></div>
  {:else}
    <p class={["reading selectable", { deleted: goes }]} data-source>
      {#if review}<Runs runs={review.source} {brief} />{:else}{row.excerpt}{/if}
    </p>
  {/if}
  {#if !grounds}{@render why()}{:else if !goes}<Grounds {grounds} />{/if}

  {#if !list.gone}<Why item={row.id} brief />{/if}

  <div class="notices">
    {#if !list.gone}<Refused refusal={inbox.refusal} />{/if}
    {#if review?.refusal}<Notice tone="bad" text={explain(review.refusal)} />{/if}
    {#each review?.warnings ?? [] as warning (warning.key)}<Notice tone="warn" text={say(warning)} />{/each}
    {#if row.known}<Notice text={t("inbox-known-text")} />{/if}
    {#if row.came_back}
      <Notice tone="warn" text={t(suggested ? "inbox-rejected-before-text" : "inbox-came-back-text")} />
    {/if}
  </div>

  <Doubts {row} {inbox} />

  {#if review}
    {#if row.kind !== "note"}{@render parts()}{/if}
    {#if inbox.alike.length}<Alikes alike={inbox.alike} {row} {inbox} />{/if}
    {#if review.files.length}
      <Section title={t("inbox-change")}>
        {#each review.files as file (file.path)}<FileChange {file} />{/each}
        {#each review.sizes as size, index (index)}<p class="faint small figures">{say(size)}</p>{/each}
      </Section>
    {/if}
    <SkillFiles files={review.skill_files} />
    {#if !review.files.length}
      <footer>
        {#if !suggested}<p class="faint small">{t(`${happened}-text`)}</p>{/if}
        {#each review.sizes as size, index (index)}<p class="faint small figures">{say(size)}</p>{/each}
        <Path path={review.path} />
      </footer>
    {/if}
  {/if}
</Page>

<style>
  .deleted {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--bad-wash);
  }

  .reason {
    margin-top: calc(-1 * var(--space-2));
    color: var(--text-soft);
  }

  .notices {
    display: grid;
    gap: var(--space-2);
  }

  .notices:not(:has(:global(*))) {
    display: none;
  }
</style>
