<!-- @component The top of a finding's detail: where it is, and what is wrong in a sentence. -->
<script lang="ts">
  import Badge from "@/components/Badge.svelte";
  import Path from "@/components/Path.svelte";
  import { shortPath } from "@/shell/app.svelte";
  import { dotted, say, t } from "@/words/words.svelte";
  import type { Finding } from "./repair";

  let { finding }: { finding: Finding } = $props();

  const { severity, path } = $derived(finding);
</script>

<header>
  <p class="inline faint small">
    <Badge tone={severity === "issue" ? "bad" : "plain"} label={t(`health-severity-${severity}`)} />
    <span class="cut">{dotted(finding.place, finding.store_name)}</span>
  </p>
  <h2 class="selectable">{say(finding.message).replace(path, shortPath(path))}</h2>
  <Path {path} line={finding.line} />
</header>

<style>
  header {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
    overflow-wrap: anywhere;
  }

  h2 {
    font-size: var(--size-reading);
    font-weight: var(--medium);
    line-height: 22px;
  }
</style>
