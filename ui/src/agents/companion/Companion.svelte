<!-- @component A companion's memory by date: what needs an answer, what is to come, and the moments month by month. -->
<script lang="ts">
  import CalendarHeart from "@lucide/svelte/icons/calendar-heart";
  import type { Event } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import { offerSteps } from "@/commands/steps";
  import Button from "@/components/Button.svelte";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import Page from "@/components/Page.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import { go } from "@/shell/router.svelte";
  import { month as monthName } from "@/words/time";
  import { t } from "@/words/words.svelte";
  import EventRow from "./EventRow.svelte";

  const MONTHS = 6;

  const timeline = live("timeline", () => null);

  let shown = $state(MONTHS);

  const monthOf = ({ day }: Event) => day?.slice(0, 7) ?? "";
  const months = $derived([...new Set(timeline.value?.moments.map(monthOf))]);

  offerSteps();
</script>

{#snippet events(title: string, all: Event[], asking = false)}
  {#if all.length}
    <Section {title}>
      <div class="card">
        {#each all as event (event.row.id)}<EventRow {event} {asking} />{/each}
      </div>
    </Section>
  {/if}
{/snippet}

<Header title={t("nav-companion")} />
<Refused refusal={timeline.refusal} />
{#if timeline.value && Object.values(timeline.value).every((all) => all.length === 0)}
  <Empty icon={CalendarHeart} title={t("companion-empty")} text={t("companion-empty-text")}>
    <Button label={t("companion-settings")} onclick={() => go({ screen: "settings", part: "dsh" })} />
  </Empty>
{:else if timeline.value}
  {const { past_due, upcoming, moments, selves } = $derived(timeline.value)}
  <Page label={t("nav-companion")}>
    {@render events(t("companion-past_due"), past_due, true)}
    {@render events(t("companion-upcoming"), upcoming)}
    {#each months.slice(0, shown) as month (month)}
      {@render events(
        month ? monthName(`${month}-01`) : t("companion-undated"),
        moments.filter((event) => monthOf(event) === month),
      )}
    {/each}
    {#if months.length > shown}
      <div>
        <Button
          label={t("ui-show-more", { count: months.length - shown })}
          look="quiet"
          onclick={() => (shown += MONTHS)}
        />
      </div>
    {/if}
    {@render events(t("companion-selves"), selves)}
  </Page>
{/if}
