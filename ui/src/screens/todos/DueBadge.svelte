<script lang="ts">
  import Calendar from "@lucide/svelte/icons/calendar";
  import CalendarX from "@lucide/svelte/icons/calendar-x";
  import type { TodoDetails } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import { day, dayFromToday, daysSince } from "@/words/time";
  import { t } from "@/words/words.svelte";

  let { todo }: { todo: TodoDetails } = $props();

  const open = $derived(todo.status !== "done" && todo.status !== "cancelled");
</script>

{#if todo.due && open && todo.due < dayFromToday(0)}
  <Badge tone="bad" icon={CalendarX} label={t("todos-overdue", { count: daysSince(todo.due) })} />
{:else if todo.due}
  <Badge
    tone={open && todo.due === dayFromToday(0) ? "warn" : "plain"}
    icon={Calendar}
    label={day(todo.due)}
  />
{/if}
