<script lang="ts">
  import Inbox from "@lucide/svelte/icons/inbox";
  import type { Waiting } from "@/api/bindings";
  import Link from "@/components/Link.svelte";
  import Section from "@/components/Section.svelte";
  import Lines from "@/lists/Lines.svelte";
  import { go } from "@/shell/router.svelte";
  import { dotted, t } from "@/words/words.svelte";

  let { waiting }: { waiting: Waiting } = $props();

  const parts = $derived(
    (["suggestions", "skills", "saved"] as const).map(
      (part) => waiting[part] > 0 && t(`overview-waiting-${part}`, { count: waiting[part] }),
    ),
  );
</script>

<Section title={t("nav-inbox")}>
  <div class="card">
    <Link data-waiting onclick={() => go({ screen: "inbox" })}>
      <span class="emblem" data-tone="accent"><Inbox /></span>
      <Lines title={t("overview-waiting", { count: waiting.total })} detail={dotted(...parts)} />
    </Link>
  </div>
</Section>

<style>
  .emblem {
    display: flex;
    margin-right: var(--space-1);
    padding: var(--space-2);
    border-radius: var(--radius);
  }
</style>
