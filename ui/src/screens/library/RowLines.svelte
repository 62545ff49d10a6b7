<script lang="ts">
  import type { ItemOrder, LibraryRow } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import { standingOf } from "@/conversations/words";
  import { isNamed, tagsOf } from "@/items/kinds";
  import Lines from "@/lists/Lines.svelte";
  import { age } from "@/words/time";
  import { dotted, ownerName, t } from "@/words/words.svelte";
  import FeedbackLine from "./FeedbackLine.svelte";
  import LoadedMark from "./LoadedMark.svelte";

  interface Props {
    row: LibraryRow;
    order: ItemOrder | undefined;
    /** The rows around it are of other projects, or of other agents. */
    among: { places: boolean; owners: boolean };
    /** It stands under its day. */
    byDay: boolean;
    edited: boolean;
  }

  let { row, order, among, byDay, edited }: Props = $props();

  const isByUse = $derived(order !== undefined && order !== "newest" && order !== "oldest");
  const about = $derived.by(() => {
    const tags = tagsOf(row);
    if (isByUse) return standingOf(row.usage);
    if (row.kind === "index") return t("library-index");
    if (isNamed(row)) return row.excerpt;
    return dotted(tags?.label ?? (row.kind !== "rule" && row.store_name), tags?.branches.join(", "));
  });
  // A rule has only its file's age, which the file's own row shows.
  const when = $derived(
    byDay ? row.time?.slice(0, 5) : row.age && row.kind !== "rule" ? age(row.age.day) : undefined,
  );
</script>

<Lines title={row.title} detail={dotted(among.places && row.place, about)} aside={when}>
  {#if row.feedback}<FeedbackLine feedback={row.feedback} brief />{/if}
  {#if edited}<Badge tone="accent" label={t("ui-edited")} />{/if}
  {#if among.owners && row.owner}<Badge label={ownerName(row.owner)} />{/if}
  {#if row.loaded}<LoadedMark loaded={row.loaded} brief />{/if}
</Lines>
