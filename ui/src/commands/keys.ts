import { flushSync } from "svelte";
import { returnFocus } from "@/lists/focus";
import { type Command, offered } from "./commands.svelte";

/** How long `g` waits for its second key. */
const SEQUENCE_MS = 1500;
/** WebKit ends a composition before it reports the key that ended it; only this code gives that key away. */
const COMPOSING = 229;
const MODIFIERS = ["Shift", "Control", "Alt", "Meta", "CapsLock"];
/** The shortcuts that mean nothing to a text field, and so work inside one. */
const WHILE_TYPING = ["mod+k", "mod+,", "mod+enter"];
/** The shortcuts that work in a dialog too. */
const ALWAYS = ["mod+=", "mod++", "mod+-", "mod+0"];
/** Some web views would reload, print or search the page. */
const BROWSER = ["f5", "mod+r", "mod+shift+r", "mod+p", "mod+f"];
const NAMES: Record<string, string> = {
  mod: "Ctrl",
  arrowup: "↑",
  arrowdown: "↓",
  arrowleft: "←",
  arrowright: "→",
  enter: "↵",
  escape: "Esc",
  delete: "Del",
  backspace: "⌫",
  pageup: "PgUp",
  pagedown: "PgDn",
};
const MAC_NAMES: Record<string, string> = { mod: "⌘", alt: "⌥", shift: "⇧", delete: "⌦" };

let started: { stroke: string; at: number } | undefined;

function isMac(): boolean {
  return navigator.userAgent.includes("Mac");
}

/** Whether Cmd is held on macOS, or Ctrl elsewhere. */
export function holdsMod(event: KeyboardEvent | MouseEvent): boolean {
  return isMac() ? event.metaKey : event.ctrlKey;
}

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === COMPOSING;
}

export function isTextField(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("input, textarea, [contenteditable]");
}

/** A key press as commands name it. */
export function strokeOf(event: KeyboardEvent): string {
  // On a layout with no Latin letters, a key stands for the letter at its place.
  const foreign = /^\p{L}$/u.test(event.key) && !/^[a-z]$/i.test(event.key);
  const key = (foreign ? event.code.replace("Key", "") : event.key).toLowerCase().replace(" ", "space");
  return [
    holdsMod(event) && "mod",
    // Ctrl on macOS and the Windows key elsewhere are the system's, and match no command.
    (isMac() ? event.ctrlKey : event.metaKey) && "system",
    event.altKey && "alt",
    event.shiftKey && /^[a-z]/.test(key) && "shift",
    key,
  ]
    .filter(Boolean)
    .join("+");
}

/** The key caps to draw for one step of a shortcut, such as `mod+k`. */
export function capsOf(stroke: string): string[] {
  const names = isMac() ? { ...NAMES, ...MAC_NAMES } : NAMES;
  return stroke.split(/\+(?=.)/).map((key) => names[key] ?? key.charAt(0).toUpperCase() + key.slice(1));
}

/** A shortcut in the form that `aria-keyshortcuts` takes, which has no sequences. */
export function spokenKeys(keys: string | undefined): string | undefined {
  return keys?.includes(" ") ? undefined : keys?.replace("mod", isMac() ? "Meta" : "Control");
}

/** In a field that filters a list, Enter and the down arrow go on to the list. */
export function toResults(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  if (isComposing(event) || !["Enter", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  event.currentTarget.blur();
  returnFocus();
}

/** Runs the command that a key press names. `singleKeys` is false for those who dictate or mistype. */
export function dispatch(event: KeyboardEvent, singleKeys: boolean): void {
  if (event.defaultPrevented || isComposing(event) || MODIFIERS.includes(event.key)) return;

  const stroke = strokeOf(event);
  if (BROWSER.includes(stroke)) event.preventDefault();
  if (document.querySelector("dialog[open]") && !ALWAYS.includes(stroke)) return;
  const pressesButton =
    ["enter", "space"].includes(stroke) && document.activeElement?.matches("button, a, summary");
  if (pressesButton || (!singleKeys && /^(shift\+)?.$/.test(stroke))) return;

  if (isTextField(event.target) && ![...WHILE_TYPING, ...ALWAYS].includes(stroke)) {
    if (stroke !== "escape") return;
    (event.target as HTMLElement).blur();
    returnFocus();
    return;
  }

  const commands = offered();
  const keys = started && event.timeStamp - started.at < SEQUENCE_MS ? `${started.stroke} ${stroke}` : stroke;
  started = undefined;

  const command = commands.find((command) => command.keys?.includes(keys));
  if (command) {
    event.preventDefault();
    if (command.repeats || !event.repeat) runNow(command);
  } else if (commands.some((command) => command.keys?.some((other) => other.startsWith(`${stroke} `)))) {
    started = { stroke, at: event.timeStamp };
  }
}

/** The next key must meet the screen as this one left it: after `e`, a letter is text and not a decision. */
function runNow(command: Command): void {
  void command.run();
  flushSync();
}
