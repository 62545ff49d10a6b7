<!-- @component The settings of dsh's memory plugins, one profile at a time. Each change is previewed. -->
<script lang="ts">
  import { perform } from "@/actions/act";
  import type { ProfileSettings, Setting as Value } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import Choice from "@/components/Choice.svelte";
  import { show } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import Previewed from "@/items/Previewed.svelte";
  import { complain } from "@/shell/toasts.svelte";
  import { explain, say, t } from "@/words/words.svelte";
  import Control from "./Control.svelte";

  const EXPLAINED = ["indexName", "indexPath", "companion"];

  const profiles = live("profiles", () => null);

  let name = $state<string>();
  /** Grows when the person backs out of a change, which puts its field back. */
  let declined = $state(0);

  const all = $derived(profiles.value ?? []);
  const chosen = $derived(
    all.find(({ profile }) => profile === name) ?? all.find(({ patch }) => patch) ?? all[0],
  );
  const isCompanion = $derived(chosen?.engramory.some(({ key, value }) => key === "companion" && value));

  async function change(
    { profile, version, remarks }: ProfileSettings,
    { key, label }: Value,
    typed: string,
  ) {
    const wanted = { profile, version, changes: { [key]: typed } };
    const forecast = await call("configure_preview", wanted).catch(complain);
    if (!forecast) return;
    const social = key === "audience" || (key === "companion" && isCompanion) ? [t("config-social")] : [];
    const agreed =
      forecast.files.length > 0 &&
      (await show(Previewed, {
        title: t("config-preview-title", { setting: label }),
        texts: [...forecast.warnings.map(explain), ...social, ...remarks.map(say)],
        confirm: t("config-apply"),
        forecast,
      }));
    // The preview has given the warnings already.
    if (agreed) await perform(async () => ({ ...(await call("configure", wanted)), warnings: [] }));
    else declined += 1;
  }
</script>

<Refused refusal={profiles.refusal} />
{#if chosen}
  <div class="card">
    <Setting
      name={t("config-profile")}
      text={chosen.patch ? chosen.remarks.map(say).join(" ") : undefined}
      path={chosen.patch ?? undefined}
    >
      <Choice
        label={t("config-profile")}
        options={all.map(({ profile }) => ({ value: profile, label: profile }))}
        value={chosen.profile}
        onchange={(to) => (name = to)}
      />
    </Setting>
  </div>
  {#if !chosen.patch}<Notice text={chosen.remarks.map(say).join(" ")} />{/if}
  {#if chosen.engramory.length}
    <Section title={t("config-engramory")}>
      <div class="card">
        {#each chosen.engramory.filter(({ key }) => key !== "audience" || isCompanion) as setting (setting.key)}
          {const { key, label } = $derived(setting)}
          {const text = $derived(
            key === "audience"
              ? t("config-social")
              : EXPLAINED.includes(key)
                ? t(`config-${key}-text`)
                : undefined,
          )}
          <Setting name={say(label)} {text}>
            {#key `${chosen.profile} ${declined}`}
              <Control
                {setting}
                onchange={chosen.patch ? (typed) => change(chosen, setting, typed) : undefined}
              />
            {/key}
          </Setting>
        {/each}
      </div>
    </Section>
  {/if}
  {#if chosen.evolve.length}
    <Section title={t("config-evolve")}>
      <div class="card">
        {#each chosen.evolve as setting (setting.key)}
          <Setting name={say(setting.label)}><Control {setting} /></Setting>
        {/each}
      </div>
    </Section>
  {/if}
{:else if profiles.value}
  <p class="faint">{t("config-none")}</p>
{/if}
