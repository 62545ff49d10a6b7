<script lang="ts">
  import type { ClientRow, Policy, StorePolicy } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import { inTurn } from "@/api/work.svelte";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import { show } from "@/components/dialogs";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import { app, prefer } from "@/shell/app.svelte";
  import { say, t } from "@/words/words.svelte";
  import ConnectPreview from "./ConnectPreview.svelte";

  const INTERVALS = [0, 3, 5, 10, 20];

  const found = live("connections", () => null);

  let project = $state<string | null>(null);

  let showsAbsent = $state(false);

  const clients = $derived(found.value?.clients ?? []);
  const own = $derived(clients.filter(({ installed, connected }) => installed || connected));
  const listed = $derived(showsAbsent || own.length === 0 ? clients : own);
  const stores = $derived(found.value?.stores ?? []);
  const places = $derived(
    stores
      .filter((store, index) => store.project !== stores[index - 1]?.project)
      .map((store) => ({ value: store.project, label: say(store.place) })),
  );
  const place = $derived(places.find(({ value }) => value === project) ?? places[0]);
  const every = $derived(app.preferences.remind_every);
  const intervals = $derived([...INTERVALS.filter((count) => count !== every), every].sort((a, b) => a - b));

  function about({ has_hooks, installed, connected, outdated }: ClientRow): string {
    if (outdated) return t("connect-outdated");
    if (!installed && !connected) return t("connect-absent");
    return t(has_hooks ? "connect-gives-hooks" : "connect-gives");
  }

  function wording({ access, writer }: Policy): string {
    const client = clients.find((row) => row.client === writer)?.title ?? writer;
    return client ? t("policy-writer", { client }) : t(`policy-${access}`);
  }

  function choices({ policy, needs_writer }: StorePolicy) {
    const named = needs_writer
      ? (found.value?.writers ?? [])
      : [null, ...(policy.writer ? [policy.writer] : [])];
    const all: Policy[] = [
      { access: "read", writer: null },
      { access: "propose", writer: null },
      ...named.map((writer) => ({ access: "write" as const, writer })),
    ];
    return all.map((one) => ({
      value: one.access === policy.access && one.writer === policy.writer ? policy : one,
      label: wording(one),
    }));
  }
</script>

<p class="faint">{t("connect-text")}</p>
<Refused refusal={found.refusal} />
{#if found.value}
  <Section title={t("connect-clients")}>
    <div class="card">
      {#each listed as row (row.client)}
        <Setting name={row.title} text={about(row)}>
          {#if row.connected && !row.outdated}<Badge tone="good" label={t("connect-connected")} />{/if}
          {#if row.outdated}
            <Button
              label={t("connect-again")}
              aria-label={t("connect-again-title", { client: row.title })}
              onclick={() => show(ConnectPreview, { client: row.client, title: row.title, connected: true })}
            />
          {/if}
          <Button
            label={t(row.connected ? "connect-disconnect" : "connect-connect")}
            look={row.connected ? "quiet" : "plain"}
            aria-label={t(`connect-title-${!row.connected}`, { client: row.title })}
            onclick={() =>
              show(ConnectPreview, { client: row.client, title: row.title, connected: !row.connected })}
          />
        </Setting>
      {/each}
      {#if clients.some((row) => row.has_hooks && row.connected)}
        <Setting name={t("connect-remind")} text={t("connect-remind-text")}>
          <Choice
            label={t("connect-remind")}
            options={intervals.map((count) => ({
              value: count,
              label: t("connect-remind-every", { count }),
            }))}
            value={every}
            onchange={(count) => prefer({ remind_every: count })}
          />
        </Setting>
      {/if}
    </div>
    {#if listed.length < clients.length}
      <div>
        <Button label={t("settings-connect-absent")} look="quiet" onclick={() => (showsAbsent = true)} />
      </div>
    {/if}
  </Section>

  {#if place}
    <Section title={t("connect-policies")}>
      <div class="card">
        <Setting text={t("connect-policies-text")}>
          <Choice
            label={t("ui-project")}
            options={places}
            value={place.value}
            onchange={(to) => (project = to)}
          />
        </Setting>
        {#each stores.filter((store) => store.project === place.value) as row (row.store)}
          <Setting name={say(row.name)}>
            <Choice
              label={say(row.name)}
              options={choices(row)}
              value={row.policy}
              onchange={(policy) => inTurn(() => call("set_policy", { store: row.store, policy }))}
            />
          </Setting>
        {/each}
      </div>
    </Section>
  {/if}
{/if}
