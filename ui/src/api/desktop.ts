// The one door out of the page: no other module imports Tauri.
import { invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import type { Api, Export, Id, Outcome, Refusal, Whereabouts } from "./bindings";
import { tracked } from "./work.svelte";

export type Name = keyof Api;
export type Input<N extends Name> = Api[N]["input"];
export type Output<N extends Name> = Api[N]["output"];

/** A screen, and what to open there. */
export interface Route {
  screen: string;
  item?: Id | null;
  store?: Id;
  /** A project, or `GLOBAL`. */
  place?: Id;
  operation?: number;
  /** A filter, tab or section of the screen. */
  part?: string;
}

export interface Shell {
  demo: boolean;
  tray: boolean;
  version: string;
  startAtLogin: boolean;
  route: Route | null;
}

interface Events {
  changed: unknown;
  navigate: Route;
  closing: unknown;
}

/** Whatever was thrown, as something that can be worded. */
export function refusalOf(error: unknown): Refusal {
  const refused =
    typeof error === "object" && error !== null && "code" in error && typeof error.code === "string";
  return refused ? (error as Refusal) : { code: "bad_request", cause: String(error) };
}

function command<T>(name: string, input?: Record<string, unknown>): Promise<T> {
  return invoke<T>(name, input).catch((error) => Promise.reject(refusalOf(error)));
}

/** Calls the core for something that nobody is waiting for. */
export function callQuietly<N extends Name>(name: N, input: Input<N>): Promise<Output<N>> {
  return command("call", { name, input });
}

/** Calls the core, and shows progress if it takes long. Rejects with a `Refusal`. */
export function call<N extends Name>(name: N, input: Input<N>): Promise<Output<N>> {
  return tracked(callQuietly(name, input));
}

export function on<E extends keyof Events>(
  event: E,
  handle: (payload: Events[E]) => unknown,
): Promise<unknown> {
  return listen<Events[E]>(event, ({ payload }) => void handle(payload));
}

export const desktop = {
  shell: () => command<Shell>("shell"),
  setStartAtLogin: (on: boolean) => command<void>("set_start_at_login", { on }),
  /** Resolves to false if the person cancels the picker. */
  addPlace: (file: boolean) => command<boolean>("add_place", { file }),
  initFolder: () => command<Outcome | null>("init_folder"),
  saveExport: (what: Export) => command<boolean>("save_export", { export: what }),
  addSkillFolder: (beside: Id) => command<Outcome>("add_skill_folder", { beside }),
  /** The core knows what was picked by its id. Null if the person cancels. */
  pickPath: (purpose: "backup" | "import" | "project" | "prefix" | "home") =>
    command<Whereabouts | null>("pick_path", { purpose }),
  openDemo: () => command<void>("open_demo"),
  ready: () => command<void>("ready"),
  closeWindow: () => command<void>("close_window"),
  // Tauri's own wrappers of these two would add 30 KB of script.
  /** For the title bar. Null follows the system. */
  setTheme: (value: "light" | "dark" | null) => command<void>("plugin:window|set_theme", { value }),
  setZoom: (value: number) => command<void>("plugin:webview|set_webview_zoom", { value }),
};
