<!-- @component One note on the timeline. A plan whose day has passed asks how it went. -->
<script lang="ts">
  import CalendarCheck from "@lucide/svelte/icons/calendar-check";
  import CalendarCog from "@lucide/svelte/icons/calendar-cog";
  import { act, perform } from "@/actions/act";
  import type { Event } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { draftKey, drafts } from "@/api/drafts.svelte";
  import { strokeOf } from "@/commands/keys";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import Link from "@/components/Link.svelte";
  import { showItem } from "@/shell/router.svelte";
  import { day, dayFromToday } from "@/words/time";
  import { t } from "@/words/words.svelte";

  let { event, asking }: { event: Event; asking: boolean } = $props();

  let opened = $state<"outcome" | "day">();

  const { row } = $derived(event);
  const type = $derived(row.details.of === "note" ? row.details.note_type : null);
  const item = $derived({ id: row.id, version: row.version });
  const key = $derived(draftKey("companion", row.id));
  const outcome = $derived(drafts.text(key) ?? "");

  async function save() {
    const [draft, typed] = [key, outcome];
    if (typed.trim() && (await perform(() => call("tell", { item, outcome: typed }))))
      drafts.settle(draft, typed);
  }

  async function redate(submit: SubmitEvent & { currentTarget: HTMLFormElement }) {
    submit.preventDefault();
    const typed = String(new FormData(submit.currentTarget).get("day"));
    if (await perform(() => call("tell", { item, day: typed }))) opened = undefined;
  }

  const toggle = (part: typeof opened) => (opened = opened === part ? undefined : part);
</script>

<div data-event={type}>
  <div class="inline head">
    <Link onclick={() => showItem(row.id)}>
      {#if type !== "self"}
        <span class="day faint figures">{event.day ? day(event.day) : t("companion-undated")}</span>
      {/if}
      <span class="grow stack">
        <span class="cut">{event.title}</span>
        <span class="cut faint small">{row.excerpt}</span>
      </span>
      {#if row.archived}<Badge label={t("companion-folded")} />{/if}
    </Link>
    {#if type === "upcoming" && !asking}
      <Button
        label={t("companion-happened")}
        icon={CalendarCheck}
        look="quiet"
        compact
        onclick={() => toggle("outcome")}
      />
    {/if}
    {#if type !== "self" && row.can.includes("edit")}
      <Button
        label={t("companion-date")}
        icon={CalendarCog}
        look="quiet"
        compact
        onclick={() => toggle("day")}
      />
    {/if}
  </div>
  {#if opened === "day"}
    <form class="inline form" onsubmit={redate}>
      <input
        class="field figures"
        name="day"
        aria-label={t("companion-date")}
        value={event.day ?? dayFromToday(0)}
      />
      <Button label={t("ui-save")} type="submit" />
    </form>
  {/if}
  {#if asking || opened === "outcome" || outcome}
    <div class="form stack">
      <textarea
        class="field"
        rows="2"
        aria-label={t("companion-past_due")}
        placeholder={t("companion-outcome")}
        value={outcome}
        oninput={({ currentTarget }) => drafts.set(key, currentTarget.value, "")}
        onkeydown={(press) => strokeOf(press) === "mod+enter" && save()}></textarea>
      <div class="inline">
        <Button
          label={t("companion-save")}
          look="primary"
          keys="mod+enter"
          disabled={!outcome.trim()}
          onclick={save}
        />
        <Button
          label={t("companion-called-off")}
          look="quiet"
          onclick={() => act({ action: "archive", items: [item] })}
        />
      </div>
    </div>
  {/if}
</div>

<style>
  .head {
    gap: 0;
    padding-right: var(--space-2);
  }

  .day {
    flex: none;
    width: 112px;
  }

  .form {
    gap: var(--space-2);
    padding: 0 var(--space-3) var(--space-3);
  }

  input {
    width: 120px;
  }
</style>
