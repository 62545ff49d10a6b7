<script lang="ts">
  import type { Language } from "@/api/bindings";
  import { desktop } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import type { Option } from "@/components/pick";
  import Section from "@/components/Section.svelte";
  import Segments from "@/components/Segments.svelte";
  import Setting from "@/components/Setting.svelte";
  import Switch from "@/components/Switch.svelte";
  import { app, loadShell, prefer, THEMES } from "@/shell/app.svelte";
  import { ZOOMS } from "@/shell/zoom";
  import { t } from "@/words/words.svelte";

  const setup = live("setup", () => null);

  // A tray can come or go, and start at login can be changed elsewhere.
  void loadShell();

  const themes = $derived(THEMES.map((value) => ({ value, label: t(`settings-theme-${value}`) })));
  // Each language goes by its own name, so that it can be found from any other.
  const languages: Option<Language | null>[] = $derived([
    { value: null, label: t("settings-theme-system") },
    { value: "en", label: "English" },
    { value: "zh-CN", label: "简体中文" },
  ]);
  const editors = $derived(setup.value?.editors.map(({ id, name }) => ({ value: id, label: name })));
</script>

{#snippet toggle(key: "single_keys" | "notify_gauges" | "notify_arrivals")}
  <Setting name={t(`settings-${key}`)} text={t(`settings-${key}-text`)}>
    <Switch label={t(`settings-${key}`)} on={app.preferences[key]} onchange={(on) => prefer({ [key]: on })} />
  </Setting>
{/snippet}

<Section title={t("settings-window")}>
  <div class="card">
    <Setting name={t("settings-theme")}>
      <Segments
        label={t("settings-theme")}
        options={themes}
        value={app.preferences.theme}
        onchange={(theme) => prefer({ theme })}
      />
    </Setting>
    <Setting name={t("settings-language")}>
      <Segments
        label={t("settings-language")}
        options={languages}
        value={app.preferences.language}
        onchange={(language) => prefer({ language })}
      />
    </Setting>
    <Setting name={t("settings-zoom")}>
      <Choice
        label={t("settings-zoom")}
        options={ZOOMS.map((value) => ({ value, label: `${value}%` }))}
        value={app.preferences.zoom}
        onchange={(zoom) => prefer({ zoom })}
      />
    </Setting>
    <Setting
      name={t("settings-editor")}
      text={t(editors?.length === 0 ? "settings-no-editor" : "settings-editor-text")}
    >
      {#if editors?.[0]}
        <Choice
          label={t("settings-editor")}
          options={editors}
          value={app.preferences.editor ?? editors[0].value}
          onchange={(editor) => prefer({ editor })}
        />
      {/if}
    </Setting>
    {@render toggle("single_keys")}
  </div>
</Section>

<Section title={t("settings-background")}>
  <div class="card">
    <Setting name={t("settings-login")} text={t(app.shell.tray ? "settings-login-text" : "settings-no-tray")}>
      <Switch
        label={t("settings-login")}
        on={app.shell.startAtLogin}
        onchange={(on) => desktop.setStartAtLogin(on).then(loadShell)}
      />
    </Setting>
    {@render toggle("notify_gauges")}
    {@render toggle("notify_arrivals")}
  </div>
</Section>

<Section title={t("settings-about")}>
  <div class="card">
    <Setting name="Memtend {app.shell.version}" text={t("settings-about-text")}>
      {#if !app.shell.demo}<Button label={t("ui-try-demo")} onclick={desktop.openDemo} />{/if}
    </Setting>
  </div>
</Section>
