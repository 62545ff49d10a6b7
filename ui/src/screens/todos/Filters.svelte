<script lang="ts">
  import type { Destination, TodoQuery, TodoView } from "@/api/bindings";
  import Choice from "@/components/Choice.svelte";
  import type { Option } from "@/components/pick";
  import { say, t } from "@/words/words.svelte";
  import { quadrantName, QUADRANTS, statusOptions } from "./todo";

  const VIEWS: TodoView[] = ["smart", "open", "all", "past", "expired"];

  interface Props {
    query: TodoQuery;
    lists: Destination[];
    categories: string[];
  }

  let { query = $bindable(), lists, categories }: Props = $props();

  /** A menu's options are parts of the query, compared as JSON. */
  const part = (value: TodoQuery, label: string, group?: string): Option<string> => ({
    value: JSON.stringify(value),
    label,
    group,
  });

  const views = $derived(VIEWS.map((value) => ({ value, label: t(`todos-view-${value}`) })));
  const places = $derived([
    part({}, t("todos-all-lists")),
    ...lists.filter((list) => !list.project).map((list) => part({ lists: [list.role] }, say(list.name))),
    ...lists.flatMap(({ project, role, place }) =>
      project ? part({ lists: [role], project }, say(place), t("library-projects")) : [],
    ),
  ]);
  const narrowings = $derived([
    part({}, t("todos-no-filter")),
    part({ due: true }, t("todos-due-only")),
    ...statusOptions().map(({ value, label }) => part({ status: value }, label, t("todos-status"))),
    ...QUADRANTS.map((quadrant) => part({ quadrant }, quadrantName(quadrant), t("todos-quadrant"))),
    ...categories.map((category) => part({ category }, category, t("todos-category"))),
  ]);

  const place = $derived({ lists: query.lists, project: query.project });
  const narrowing = $derived({
    due: query.due,
    status: query.status,
    quadrant: query.quadrant,
    category: query.category,
  });

  function narrow(to: TodoQuery) {
    // A filter is asked of all todos, not just the pressing ones.
    const widens = Object.keys(to).length > 0 && ["smart", "open"].includes(query.view ?? "smart");
    query = { ...place, ...to, view: !widens ? query.view : to.status ? "all" : "open" };
  }
</script>

<Choice
  quiet
  label={t("ui-show")}
  options={views}
  value={query.view ?? "smart"}
  onchange={(view) => (query = { ...query, view })}
/>
<Choice
  quiet
  label={t("todos-in-list")}
  options={places}
  value={JSON.stringify(place)}
  onchange={(to) => (query = { view: query.view, ...narrowing, ...JSON.parse(to) })}
/>
<Choice
  quiet
  label={t("todos-filter")}
  options={narrowings}
  value={JSON.stringify(narrowing)}
  onchange={(to) => narrow(JSON.parse(to))}
/>
