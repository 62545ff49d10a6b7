import "./styles/base.css";
import { mount } from "svelte";
import { on, type Route } from "./api/desktop";
import { drafts } from "./api/drafts.svelte";
import { changedOutside } from "./api/outside";
import { askForOverview } from "./screens/overview/questions";
import App from "./shell/App.svelte";
import { app, loadShell, loadState } from "./shell/app.svelte";
import { closeWindow } from "./shell/closing";
import { go, showItem } from "./shell/router.svelte";
import Toasts from "./shell/Toasts.svelte";
import { complain } from "./shell/toasts.svelte";

function navigate(route: Route): void {
  if (route.item && route.screen !== "budget") showItem(route.item);
  else go(route);
}

async function start(): Promise<void> {
  const listening = Promise.all([
    on("changed", changedOutside),
    on("navigate", navigate),
    on("closing", closeWindow),
  ]);
  // The shell holds a route back only until it is first asked about itself.
  const state = loadState();
  await Promise.all([listening.then(loadShell), state, drafts.load().catch(complain), askForOverview(state)]);
  if (app.shell.route) navigate(app.shell.route);
  mount(App, { target: document.body, anchor: document.body.firstChild ?? undefined });
}

// A refusal that no screen handles is still told. Bare strings come from scripts that Tauri's plugins inject.
addEventListener("unhandledrejection", ({ reason }) => typeof reason !== "string" && complain(reason));
document.documentElement.toggleAttribute("data-linux", /Linux|X11/.test(navigator.userAgent));
void start();
mount(Toasts, { target: document.body });
