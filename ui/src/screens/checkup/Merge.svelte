<!-- @component Alike items side by side: choose the one to keep, reword it, and archive the rest. -->
<script lang="ts">
  import Combine from "@lucide/svelte/icons/combine";
  import Merge from "@lucide/svelte/icons/merge";
  import Pencil from "@lucide/svelte/icons/pencil";
  import { untrack } from "svelte";
  import { mergeText } from "@/actions/conflicts";
  import type { Diagnosis, DoubtRow, HealthRepair } from "@/api/bindings";
  import { draftKey, drafts } from "@/api/drafts.svelte";
  import { live } from "@/api/live.svelte";
  import { type Command, offer } from "@/commands/commands.svelte";
  import ActionBar from "@/components/ActionBar.svelte";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import Frame from "@/components/Frame.svelte";
  import Notice from "@/components/Notice.svelte";
  import Page from "@/components/Page.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Editor from "@/items/Editor.svelte";
  import { isNamed, tagsOf, targetOf } from "@/items/kinds";
  import Limits from "@/items/Limits.svelte";
  import { withRepeats } from "@/items/repeats";
  import Runs from "@/items/Runs.svelte";
  import Gone from "@/lists/Gone.svelte";
  import type { List } from "@/lists/list.svelte";
  import { promotion } from "@/rules/promote";
  import Preview from "@/screens/health/Preview.svelte";
  import { repair } from "@/screens/health/repair";
  import { complain } from "@/shell/toasts.svelte";
  import { day } from "@/words/time";
  import { dotted, say, t } from "@/words/words.svelte";
  import { later, stillTrue } from "./commands";
  import Reason from "./Reason.svelte";

  const SHOWN = 6;

  let { doubt, finding, list }: { doubt: DoubtRow; finding: Diagnosis; list: List<DoubtRow> } = $props();

  // A draft's key also says which item is kept, and whether its text was combined, since that is what it started from.
  const prefix = $derived(`${draftKey("checkup", finding.id)}:`);
  const drafted = $derived(
    drafts
      .all()
      .find(([key]) => key.startsWith(prefix))?.[0]
      .slice(prefix.length)
      .split(":"),
  );

  let picked = $state(untrack(() => drafted?.[0]));
  let isCombined = $state(untrack(() => drafted?.[1] === "combined"));
  let editing = $state(false);
  let shown = $state(SHOWN);

  const offered = $derived(finding.remedies.flatMap(({ fix }) => (fix.fix === "merge" ? fix : []))[0]);
  const keep = $derived(picked ?? offered?.keep.id ?? finding.items[0] ?? "");
  const compared = live("twins", () => (list.gone ? undefined : { items: finding.items, keep }));
  const twins = $derived(compared.last ?? []);
  const kept = $derived(twins.find(({ row }) => row.id === keep));
  const draft = $derived(`${prefix}${keep}:${isCombined ? "combined" : "own"}`);
  /** What the editor starts from, as the items are now. */
  const source = $derived(isCombined ? (kept?.combined ?? undefined) : kept?.text);
  /** The draft's three texts, if an item has changed under it. */
  const overtaken = $derived.by(() => {
    const typed = drafts.text(draft);
    const base = drafts.base(draft);
    if (typed === undefined || base === undefined || source === undefined || base === source)
      return undefined;
    return { item: keep, base, typed, current: source };
  });
  const merged = live("merge_text", () => overtaken);
  const text = $derived(overtaken ? merged.value : (drafts.text(draft) ?? (isCombined ? source : undefined)));
  const hasLimitedOther = $derived(
    twins.some(({ row }) => row.id !== keep && (tagsOf(row)?.dsh_only || tagsOf(row)?.branches.length)),
  );
  // What becomes global is lost to no project.
  const cautions = $derived(offered?.to ? [] : twins.flatMap(({ caution }) => (caution ? say(caution) : [])));

  const repairs = $derived.by((): HealthRepair[] | undefined => {
    if (!kept || list.gone || (overtaken && text === undefined)) return undefined;
    const others = twins.filter((twin) => twin !== kept).map(({ row }) => targetOf(row));
    const fix = { fix: "merge", keep: targetOf(kept.row), others, text, to: offered?.to } as const;
    return [{ finding: finding.id, fix }];
  });
  const forecast = live("preview_repairs", () => repairs);
  const label = $derived(t(offered?.to ? "fix-make-global" : "checkup-merge"));

  async function merge() {
    while (overtaken) {
      const texts = overtaken;
      const settled = await mergeText(texts);
      if (settled === undefined) return;
      drafts.set(draft, settled, texts.current);
    }
    const [wanted, key, typed] = [repairs?.[0], draft, drafts.text(draft)];
    if (wanted?.fix.fix !== "merge") return;
    const fix = { ...wanted.fix };
    if (typed !== undefined) {
      const edit = { id: keep, fields: { text }, base: { text: source } };
      const repeats = await withRepeats(edit).catch(complain);
      if (!repeats) return;
      fix.repeats = repeats;
    }
    return list.decide([finding], async () => {
      const done = await repair([{ ...wanted, fix }]);
      if (done) drafts.settle(key, typed);
      return done;
    });
  }

  function combine() {
    if (drafts.text(draft) === undefined) isCombined = true;
    editing = true;
  }

  /** Keeps another item. What was typed goes along, as the new text of that one. */
  function pick(item: string | undefined) {
    const typed = drafts.text(draft);
    drafts.settle(draft, typed);
    picked = item;
    if (typed === undefined) return;
    isCombined = false;
    drafts.set(draft, typed, source ?? "");
  }

  function stopEditing() {
    editing = false;
    if (drafts.text(draft) === undefined) isCombined = false;
  }

  const rule = $derived(
    promotion([...(kept ? [kept] : []), ...twins.filter((twin) => twin !== kept)].map(({ row }) => row)),
  );
  /** What several projects repeat, and no store can hold for them all, is best said once as a rule. */
  const wantsRule = $derived(finding.kind === "repeated-fact" && !offered);
  const main = $derived<Command[]>([
    ...(wantsRule ? rule : []),
    { id: "fix", label, icon: Merge, keys: ["f"], run: merge },
    { id: "edit", label: t("ui-edit"), icon: Pencil, keys: ["e"], run: () => (editing = true) },
    { id: "combine", label: t("checkup-combine"), icon: Combine, keys: ["c"], run: combine },
    ...(wantsRule ? [] : rule),
    stillTrue(list, [doubt]),
    later(list, [doubt]),
  ]);

  offer(() => {
    const run = () => pick(finding.items[(finding.items.indexOf(keep) + 1) % finding.items.length]);
    return [{ id: "keep-next", label: t("checkup-keep-next"), keys: ["n"], run }];
  });
</script>

<Page label={doubt.title} wide>
  <Gone {list} />
  <Reason {doubt} />
  <Refused refusal={compared.refusal} />
  <div class="sides">
    {#each twins.slice(0, shown) as { row, runs } (row.id)}
      <div class={["side", { kept: row.id === keep }]}>
        <Frame>
          {#snippet caption()}
            <span class="cut grow">{dotted(row.place, row.store_name)}</span>
            {#if row.id === keep}
              <Badge tone="accent" label={t("checkup-kept")} />
            {:else}
              <Button label={t("checkup-keep-this")} look="quiet" data-keep onclick={() => pick(row.id)} />
            {/if}
          {/snippet}
          <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be within reach of the keyboard) -->
          <div class="text selectable" tabindex="0">
            <div class="about">
              <span class="cut faint small">
                {dotted(isNamed(row) && row.title, row.date && day(row.date))}
              </span>
              <Limits {row} />
            </div>
            <pre class="source"><Runs {runs} /></pre>
          </div>
        </Frame>
      </div>
    {/each}
  </div>
  {#if twins.length > shown}
    {const count = $derived(twins.length - shown)}
    <div>
      <Button label={t("ui-show-more", { count })} look="quiet" onclick={() => (shown += 4 * SHOWN)} />
    </div>
  {/if}
  {#each [...new Set(cautions)].slice(0, SHOWN) as caution (caution)}<Notice
      tone="warn"
      text={caution}
    />{/each}
  {#if editing || isCombined || drafts.text(draft) !== undefined}
    {#if hasLimitedOther}<Notice text={t("merge-keeps-limits")} />{/if}
    <Section title={t("checkup-merged-text")}>
      <Editor {draft} text={source} wanted={editing} save={{ label, run: merge }} onclose={stopEditing} />
    </Section>
  {/if}
  {#if repairs}<Section title={t("health-the-fix")}><Preview {forecast} /></Section>{/if}
</Page>
{#if !list.gone}<ActionBar {main} />{/if}

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-3);
  }

  @container (width < 400px) {
    .sides {
      grid-template-columns: minmax(0, 1fr);
    }
  }

  .side {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }

  .side :global(header) {
    height: 36px;
  }

  .kept > :global(.card) {
    border-color: var(--accent-fill);
  }

  .about {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-2);
    align-items: center;
  }

  .text {
    max-height: 40vh;
    padding: var(--space-2) var(--space-3);
    overflow-y: auto;
    outline-offset: -2px;
  }
</style>
