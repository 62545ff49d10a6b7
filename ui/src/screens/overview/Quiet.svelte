<!-- @component A card with nothing in it yet, which says what would be. -->
<script lang="ts">
  let { text }: { text: string } = $props();
</script>

<p class="card faint">{text}</p>

<style>
  p {
    padding: var(--space-3);
  }
</style>
