<!-- @component The first rows of Checkup, each of which opens it there. -->
<script lang="ts" module>
  export const FIRST_DOUBTS = 5;
</script>

<script lang="ts">
  import type { CheckupFilter, DoubtRow, Id, Page } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import Link from "@/components/Link.svelte";
  import Lines from "@/lists/Lines.svelte";
  import { KINDS } from "@/screens/checkup/kinds";
  import { go } from "@/shell/router.svelte";
  import { dotted, t } from "@/words/words.svelte";

  let { page, project, filter }: { page: Page<DoubtRow>; project?: Id; filter?: CheckupFilter } = $props();

  const open = (item?: Id) => go({ screen: "checkup", store: project, item, part: filter });
</script>

<div class="card">
  {#each page.rows as { id, kind, title, message, place, sides } (id)}
    <Link data-doubt={kind} onclick={() => open(id)}>
      <Lines
        {title}
        detail={dotted(!project && place, kind === "unconfirmed" ? sides[0]?.row.excerpt : message)}
      />
      {#if kind !== "unconfirmed"}<Badge tone={KINDS[kind].tone} label={t(`doubt-kind-${kind}`)} />{/if}
    </Link>
  {/each}
  {#if page.total > page.rows.length}
    <Link onclick={() => open()}>
      <span class="faint">{t("ui-and-more", { count: page.total - page.rows.length })}</span>
    </Link>
  {/if}
</div>
