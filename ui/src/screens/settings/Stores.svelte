<script lang="ts">
  import { addPlace } from "@/actions/places";
  import type { ListedPath } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import { inTurn } from "@/api/work.svelte";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import Switch from "@/components/Switch.svelte";
  import { openFolder } from "@/items/commands";
  import { preferListed } from "@/shell/app.svelte";
  import { dotted, explain, ownerName, say, t } from "@/words/words.svelte";

  const setup = live("setup", () => null);
  const found = live("places", () => null);

  let chosen = $state<string>();

  const places = $derived(
    (found.value ?? [])
      .map((place) => ({ ...place, stores: place.stores.filter((store) => store.exists || store.hidden) }))
      .filter((place) => place.stores.length > 0),
  );
  const place = $derived(places.find(({ project }) => project?.id === chosen) ?? places[0]);
  const options = $derived(places.map(({ project, name }) => ({ value: project?.id, label: say(name) })));
</script>

{#snippet paths(listed: ListedPath[], label: string)}
  {#each listed as { id, path } (id)}
    <Setting {path}>
      <Button {label} look="quiet" onclick={() => inTurn(() => call("remove_path", id))} />
    </Setting>
  {/each}
{/snippet}

<Refused refusal={found.refusal ?? setup.refusal} />
{#if place}
  <Section title={t("settings-stores")}>
    <div class="card">
      <Setting text={t("settings-stores-text")}>
        <Choice
          label={t("ui-project")}
          {options}
          value={place.project?.id}
          onchange={(to) => (chosen = to)}
        />
      </Setting>
      {#each place.stores as store (store.id)}
        {const { id, hidden, reviewed, trusted, read_only } = $derived(store)}
        {const name = $derived(say(store.name))}
        {const owner = $derived(ownerName(store.owner))}
        <Setting
          {name}
          text={dotted(
            !name.includes(owner) && owner,
            hidden ? t("settings-hidden") : t(`count-${store.kind}`, { count: store.items }),
            read_only && explain(read_only),
          )}
          path={store.path}
        >
          {#if trusted !== null && !hidden}
            <label class="inline faint small">
              {t("settings-trust")}
              <Switch
                label={t("settings-trust-store", { name })}
                on={trusted}
                onchange={(on) => inTurn(() => call("trust_store", { store: id, trusted: on }))}
              />
            </label>
          {/if}
          {#if reviewed !== null && !hidden}
            <label class="inline faint small">
              {t("settings-review")}
              <Switch
                label={t("settings-review-store", { name })}
                on={reviewed}
                onchange={(on) => preferListed("unreviewed", id, !on)}
              />
            </label>
          {/if}
          <label class="inline faint small">
            {t("ui-show")}
            <Switch
              label={t("settings-show-store", { name })}
              on={!hidden}
              onchange={(on) => inTurn(() => call("hide_store", { store: id, hidden: !on }))}
            />
          </label>
          <CommandButton command={{ ...openFolder(id), keys: undefined }} look="quiet" compact />
        </Setting>
      {/each}
    </div>
  </Section>
{/if}

<Section title={t("settings-added")}>
  <div class="card">
    {@render paths(setup.value?.added ?? [], t("settings-remove"))}
    <Setting text={t("settings-added-text")}>
      <CommandButton command={addPlace("folder")} />
      <CommandButton command={addPlace("file")} />
    </Setting>
  </div>
</Section>

{#if setup.value?.hidden.length}
  <Section title={t("settings-hidden")}>
    <div class="card">{@render paths(setup.value.hidden, t("ui-show"))}</div>
  </Section>
{/if}

{#if setup.value?.polled.length}
  <Section title={t("settings-polled")}>
    <div class="card">
      <Setting text={t("settings-polled-text")} />
      {#each setup.value.polled as path (path)}<Setting {path} />{/each}
    </div>
  </Section>
{/if}

<style>
  label {
    flex: none;
  }
</style>
