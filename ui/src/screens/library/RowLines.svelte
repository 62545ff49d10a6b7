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
    order?: ItemOrder;
    /** The rows around it are of other projects, or of other agents. */
    among?: { places: boolean; owners: boolean };
    /** It stands under its day. */
    byDay?: boolean;
    edited?: boolean;
  }

  let { row, order, among, byDay, edited }: Props = $props();

  const named = $derived(isNamed(row));
  const isByUse = $derived(order !== undefined && order !== "newest" && order !== "oldest");
  const about = $derived.by(() => {
    const tags = tagsOf(row);
    if (isByUse) return standingOf(row.usage);
    if (row.kind === "index") return t("library-index");
    if (named) return row.excerpt;
    return dotted(tags?.label ?? (row.kind === "log" && row.store_name), tags?.branches.join(", "));
  });
  // A rule has only its file's age, which the file's own row shows.
  const when = $derived(
    byDay ? row.time?.slice(0, 5) : row.age && row.kind !== "rule" ? age(row.age.day) : undefined,
  );
</script>

<!-- A fact has no name, so its own words take the whole width, and its age goes beneath. -->
<Lines
  title={row.title}
  wraps={!named}
  detail={dotted(!named && when, among?.places && row.place, about)}
  aside={named ? when : undefined}
>
  {#if row.feedback}<FeedbackLine feedback={row.feedback} brief />{/if}
  {#if edited}<Badge tone="accent" label={t("ui-edited")} />{/if}
  {#if among?.owners && row.owner}<Badge label={ownerName(row.owner)} />{/if}
  {#if row.loaded}<LoadedMark loaded={row.loaded} brief />{/if}
</Lines>
