<!-- @component The evidence for a proposal that an audit made. -->
<script lang="ts">
  import type { AuditGrounds } from "@/api/bindings";
  import Section from "@/components/Section.svelte";
  import { t } from "@/words/words.svelte";
  import Quoted from "./Quoted.svelte";

  let { grounds }: { grounds: AuditGrounds } = $props();
</script>

{#if grounds.evidence.length > 0}
  <Section title={t("audit-evidence")}>
    <div class="card">
      {#each grounds.evidence as evidence, index (index)}<Quoted {evidence} />{/each}
    </div>
  </Section>
{/if}
