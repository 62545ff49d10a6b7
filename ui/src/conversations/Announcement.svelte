<!-- @component Says once that conversations are read, and shows how far a long reading has got. -->
<script lang="ts">
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import Notice from "@/components/Notice.svelte";
  import { app, prefer } from "@/shell/app.svelte";
  import { t } from "@/words/words.svelte";

  const status = live("conversations_status", () => (app.drawn ? null : undefined));
</script>

{#if status.value}
  {const { agents, progress } = $derived(status.value)}
  {#if (agents.length > 0 || progress) && !app.preferences.conversations_announced}
    <Notice text={[t("conversations-announcement"), t("conversations-private")].join(" ")}>
      <Button
        label={t("conversations-understood")}
        onclick={() => prefer({ conversations_announced: true })}
      />
      <Button
        label={t("conversations-turn-off")}
        look="quiet"
        onclick={() => call("read_conversations", false)}
      />
    </Notice>
  {/if}
  {#if progress}
    <p class="faint small" role="status">
      {t("conversations-progress", { count: progress.conversations, percent: progress.percent })}
    </p>
  {/if}
{/if}
