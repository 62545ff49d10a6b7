// The commands that every screen has.
import ArrowLeft from "@lucide/svelte/icons/arrow-left";
import Keyboard from "@lucide/svelte/icons/keyboard";
import Search from "@lucide/svelte/icons/search";
import SunMoon from "@lucide/svelte/icons/sun-moon";
import Undo2 from "@lucide/svelte/icons/undo-2";
import { undo } from "@/actions/act";
import { addPlace } from "@/actions/places";
import { type Command, offered } from "@/commands/commands.svelte";
import { show } from "@/components/dialogs";
import { searchConversations } from "@/conversations/commands";
import { forgetText } from "@/items/commands";
import { SCREENS } from "@/screens";
import { backUp, importBackup } from "@/transfer/commands";
import Palette from "@/search/Palette.svelte";
import { t } from "@/words/words.svelte";
import { app, prefer, THEMES } from "./app.svelte";
import KeyList from "./KeyList.svelte";
import { go, goBack } from "./router.svelte";
import { zooming } from "./zoom";

async function palette(): Promise<void> {
  const run = await show(Palette, { commands: offered().filter((command) => !command.unlisted) });
  await run?.();
}

export function search(): Command {
  const keys = ["mod+k", "/"];
  return { id: "search", label: t("nav-search"), icon: Search, keys, run: palette, unlisted: true };
}

export function keyList(): Command {
  return { id: "keys", label: t("key-title"), icon: Keyboard, keys: ["?"], run: () => show(KeyList, {}) };
}

export function everywhere(): Command[] {
  const screens = SCREENS.map(({ id, icon, keys }) => ({
    id: `go-${id}`,
    label: t(`nav-${id}`),
    icon,
    keys: [keys],
    run: () => go({ screen: id }),
  }));
  const themes = THEMES.filter((theme) => theme !== app.preferences.theme).map((theme) => ({
    id: `theme-${theme}`,
    label: t("palette-theme", { theme: t(`settings-theme-${theme}`) }),
    icon: SunMoon,
    run: () => prefer({ theme }),
  }));
  const general: Command[] = [
    search(),
    { id: "undo", label: t("ui-undo"), icon: Undo2, keys: ["u", "mod+z"], run: () => undo() },
    { id: "back", label: t("ui-back"), icon: ArrowLeft, keys: ["alt+arrowleft", "mod+["], run: goBack },
    keyList(),
    ...zooming(),
    addPlace("folder"),
    addPlace("file"),
    backUp(),
    importBackup(),
    forgetText(),
    searchConversations(),
    ...themes,
  ];
  return [
    ...screens.map((command) => ({ ...command, group: "go" as const })),
    ...general.map((command) => ({ ...command, group: "general" as const })),
  ];
}
