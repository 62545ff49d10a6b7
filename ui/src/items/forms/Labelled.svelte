<!-- @component A form's field under its name. The field carries that name for screen readers itself. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { label, hint, children }: { label: string; hint?: string; children: Snippet } = $props();
</script>

<div class="labelled">
  <p class="small cut">
    <span class="name" aria-hidden="true">{label}</span> <span class="faint">{hint}</span>
  </p>
  <div>{@render children()}</div>
</div>

<style>
  .labelled {
    display: flex;
    flex-direction: column;
    gap: 2px;
    min-width: 0;
  }

  .name {
    margin-right: var(--space-1);
    font-weight: var(--bold);
  }
</style>
