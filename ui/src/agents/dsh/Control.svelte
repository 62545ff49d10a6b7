<!-- @component A setting's value: as a control if it has an `onchange`, and otherwise as words. -->
<script lang="ts">
  import type { Setting } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import Choice from "@/components/Choice.svelte";
  import Switch from "@/components/Switch.svelte";
  import { say, t } from "@/words/words.svelte";

  const CHOICES: Record<string, string[]> = {
    language: ["", "en", "zh"],
    audience: ["private", "social"],
    reviewMode: ["suggest", "auto"],
  };

  let { setting, onchange }: { setting: Setting; onchange?: (typed: string) => unknown } = $props();

  const { key, value } = $derived(setting);
  const label = $derived(say(setting.label));
  const text = $derived(String(value ?? ""));
  const options = $derived(
    CHOICES[key]?.map((value) => ({ value, label: t(`config-${key}-${value || "follow"}`) })),
  );
</script>

{#if setting.unknown}
  <Badge label={t("config-unknown")} />
{:else if !onchange}
  <span class="faint figures">
    {typeof value === "boolean"
      ? t(value ? "config-on" : "config-off")
      : (options?.find((option) => option.value === text)?.label ?? text)}
  </span>
{:else if typeof value === "boolean"}
  <Switch {label} on={value} onchange={(on) => onchange(String(on))} />
{:else if options}
  <div class="fixed"><Choice {label} {options} value={text} {onchange} /></div>
{:else}
  <input
    class={["field fixed figures", typeof value]}
    aria-label={label}
    name={key}
    spellcheck="false"
    value={text}
    onchange={(event) => onchange(event.currentTarget.value)}
  />
{/if}

<style>
  .fixed {
    flex: none;
  }

  input {
    width: 240px;
  }

  .number {
    width: 96px;
    text-align: end;
  }
</style>
