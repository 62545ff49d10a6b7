<script lang="ts">
  import type { Row } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import type { List } from "@/lists/list.svelte";
  import ListView from "@/lists/ListView.svelte";
  import { dayFromToday, weekday } from "@/words/time";
  import { t } from "@/words/words.svelte";
  import { finish } from "./commands";
  import DueBadge from "./DueBadge.svelte";
  import { listName, quadrantName, STATUS_ICONS, todoOf } from "./todo";

  interface Props {
    list: List<Row>;
    label: string;
    /** On the board, whose cell says the quadrant, and whose rows can be dragged. */
    cell?: { active: boolean; onactivate: () => void; ondragstart: (row: Row, event: DragEvent) => void };
  }

  let { list, label, cell }: Props = $props();

  function heading(row: Row): string | undefined {
    const { day, due, status } = todoOf(row) ?? {};
    const today = dayFromToday(0);
    if (!day || day >= today) return undefined;
    // One that is due after its day is listed among today's.
    const isFinished = status === "done" || status === "cancelled";
    return due && due > day && (!isFinished || due >= today) ? undefined : weekday(day);
  }
</script>

<div class="todos">
  <ListView {list} {label} height={36} {heading} tickable {...cell}>
    {#snippet row(row)}
      {const todo = $derived(todoOf(row))}
      {#if todo}
        {const Icon = $derived(STATUS_ICONS[todo.status])}
        {const [toggle] = $derived(finish(list, [row]))}
        <!-- The pointer's way to the key `d`. -->
        <span
          class="status {todo.status}"
          title={toggle?.label}
          aria-hidden="true"
          onclick={(event) => (event.stopPropagation(), toggle?.run())}
        >
          <Icon />
        </span>
        <span class="unseen">{t(`todos-status-${todo.status}`)}</span>
        <span class="inline grow">
          <span class="cut grow title {todo.status}">{row.title}</span>
          {#if todo.category}<span class="wide"><Badge label={todo.category} /></span>{/if}
          {#if todo.quadrant && !cell}<span class="wide faint small">{quadrantName(todo.quadrant)}</span>{/if}
          <span class="due"><DueBadge {todo} /></span>
          <span class="list cut faint small">{listName(row)}</span>
        </span>
      {/if}
    {/snippet}
  </ListView>
</div>

<style>
  .todos {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    container-type: inline-size;
  }

  .status {
    display: flex;
    margin: -2px -4px;
    padding: 4px;
    color: var(--text-faint);
  }

  .status:hover,
  .status.doing {
    color: var(--accent);
  }

  .status.blocked {
    color: var(--warn);
  }

  .status.done {
    color: var(--good);
  }

  .title:is(.done, .cancelled) {
    color: var(--text-faint);
    text-decoration: line-through;
  }

  .wide,
  .due {
    display: flex;
    flex: none;
  }

  .list {
    flex: none;
    width: 84px;
    text-align: end;
  }

  @container (width < 720px) {
    .wide {
      display: none;
    }
  }

  @container (width < 480px) {
    .list {
      display: none;
    }
  }

  /* In a narrow cell of the board, a title takes a second line before it is cut. */
  @container (width < 300px) {
    .title {
      display: -webkit-box;
      overflow-wrap: anywhere;
      white-space: normal;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 2;
      line-clamp: 2;
    }

    .due :global(.cut) {
      display: none;
    }

    .due :global(.badge) {
      height: 18px;
    }
  }
</style>
