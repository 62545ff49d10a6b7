<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import X from "@lucide/svelte/icons/x";
  import Button from "@/components/Button.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import { t } from "@/words/words.svelte";
  import { dismiss, type Toast, toasts } from "./toasts.svelte";

  const SHOWN_MS = { done: 8000, bad: 20_000 };

  let held = $state(false);

  function expire(toast: Toast) {
    if (held) return;
    const timer = setTimeout(() => dismiss(toast), SHOWN_MS[toast.tone]);
    return () => clearTimeout(timer);
  }
</script>

<div
  class="toasts"
  role="log"
  aria-label={t("toast-region")}
  onpointerenter={() => (held = true)}
  onpointerleave={() => (held = false)}
>
  {#each toasts() as toast (toast)}
    <div
      class="toast {toast.tone}"
      role={toast.tone === "bad" ? "alert" : "status"}
      {@attach () => expire(toast)}
    >
      {#if toast.tone === "bad"}<CircleAlert />{:else}<CircleCheck />{/if}
      <div class="grow text">
        <p class="selectable">{toast.text}</p>
        {#if toast.note}<p class="faint small selectable">{toast.note}</p>{/if}
      </div>
      {#each toast.commands ?? [] as command (command.id)}
        <CommandButton command={{ ...command, run: () => (dismiss(toast), command.run()) }} />
      {/each}
      <Button label={t("toast-dismiss")} icon={X} look="quiet" compact onclick={() => dismiss(toast)} />
    </div>
  {/each}
</div>

<style>
  .toasts {
    position: fixed;
    right: var(--space-3);
    bottom: calc(var(--action-bar, 0px) + var(--space-3));
    z-index: 1;
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
    width: min(400px, 100vw - 2 * var(--space-3));
  }

  .toast {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-3);
    border-radius: var(--radius-large);
    background: var(--surface-raised);
    box-shadow: var(--shadow);
  }

  .text {
    max-height: 160px;
    margin-inline: var(--space-1);
    overflow-y: auto;
  }

  .small {
    line-height: 16px;
  }

  .done > :global(.lucide) {
    color: var(--good);
  }

  .bad > :global(.lucide) {
    color: var(--bad);
  }
</style>
