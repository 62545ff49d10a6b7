// Walks through the window by keyboard, in any language, and has a test look at each stop.
import { Key, type Page } from "../support/index.ts";
import { messages } from "./messages.ts";
import { goTo, still } from "./steps.ts";

const MOST_ROWS = 60;

/** Gives the faults that it sees on the page. */
export type Look = (page: Page, stop: string) => Promise<string[]>;

export class Guide {
  /** The faults of each stop. A dialog's stop is named after its component. */
  readonly stops = new Map<string, string[]>();

  constructor(
    readonly page: Page,
    private readonly look: Look,
  ) {}

  async stop(name: string): Promise<void> {
    await still(this.page);
    await this.page.evaluate("window.focused = document.activeElement");
    this.stops.set(name, await this.look(this.page, name));
    await this.page.evaluate("window.focused.focus()");
  }

  async screen(name: Parameters<typeof goTo>[1], ready?: string): Promise<void> {
    await goTo(this.page, name, ready);
    await this.stop(name);
  }

  /** Opens a dialog by typing or by a function, stops there once it shows `ready`, and leaves it with Escape. */
  async dialog(name: string, open: string | (() => Promise<unknown>), ready = "*"): Promise<void> {
    const { page } = this;
    await still(page);
    await page.evaluate(`window.asker = document.activeElement`);
    const beneath = (await page.texts("dialog")).length;
    await (typeof open === "string" ? page.type(open) : open());
    await page.waitUntil(
      `return document.querySelectorAll("dialog")[args[0]]?.querySelector(args[1]) != null`,
      beneath,
      ready,
    );
    await this.stop(name);
    await page.type(Key.Escape);
    await page.waitUntil(`return document.querySelectorAll("dialog").length === args[0]`, beneath);
    if (!(await page.evaluate("return window.asker === document.activeElement")))
      this.stops.get(name)?.push("the focus is not returned");
  }

  shift(key: string): () => Promise<void> {
    return () => this.page.chord(Key.Shift, key);
  }

  /** Puts the focus on the first match that is enabled and shows `text`. */
  async focus(selector: string, text = ""): Promise<void> {
    await this.page.waitUntil(
      `const found = [...document.querySelectorAll(args[0])].find((e) => e.innerText.includes(args[1]));
      found?.focus();
      return document.activeElement === found;`,
      selector,
      text,
    );
  }

  /** Presses a button by keyboard, since WebDriver's clicks miss in a window that is zoomed. */
  async press(selector: string, text = ""): Promise<void> {
    await this.focus(selector, text);
    await this.page.type(Key.Enter);
  }

  async moveToRowWith(selector: string): Promise<void> {
    for (let row = 0; row < MOST_ROWS; row++) {
      await still(this.page);
      if ((await this.page.texts(selector)).length > 0) return;
      await this.page.type("j");
    }
    throw new Error(`no row has ${selector}`);
  }

  /** A message in the language of the page. */
  async message(id: string): Promise<string> {
    const text = messages(await this.page.evaluate("return document.documentElement.lang")).get(id);
    if (!text) throw new Error(`no message ${id}`);
    return text;
  }
}
