<script lang="ts">
  import { shortPath } from "@/shell/app.svelte";

  let { path, line }: { path: string; line?: number | null } = $props();
</script>

<span class="faint small selectable">{shortPath(path)}{line && line > 1 ? `:${line}` : ""}</span>
