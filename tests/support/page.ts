import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import type { ChildProcess } from "node:child_process";
import type { Desktop } from "./desktop.ts";
import { until } from "./wait.ts";

/** WebDriver's codes for keys that type no character. */
export const Key = {
  Backspace: "\uE003",
  Tab: "\uE004",
  Enter: "\uE007",
  Shift: "\uE008",
  Control: "\uE009",
  Alt: "\uE00A",
  Escape: "\uE00C",
  PageUp: "\uE00E",
  PageDown: "\uE00F",
  End: "\uE010",
  Home: "\uE011",
  Left: "\uE012",
  Up: "\uE013",
  Right: "\uE014",
  Down: "\uE015",
  Delete: "\uE017",
} as const;

type Element = Record<string, string>;
type Stroke = { type: "keyDown" | "keyUp"; value: string };

const FIND = `const found = [...document.querySelectorAll(args[0])]
  .find((e) => (e.innerText ?? e.textContent).includes(args[1]));`;

/** WebDriver clicks a place, not an element, so one that is still moving would be missed. */
const STEADY = `${FIND}
  const place = () => JSON.stringify(found?.getBoundingClientRect());
  const before = place();
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  return found?.isConnected && !found.disabled && place() === before ? found : null;`;

const SHOWN = `return [...document.querySelectorAll("dialog, [role=log], main")].reverse()
  .map((e) => e.innerText.replace(/\\s*\\n\\s*/g, " | ").slice(0, 1500)).join("\\n");`;

/** These two refusals mean that nothing was clicked, so the click can be tried again. */
function missed(error: Error): false {
  if (/stale element reference|element click intercepted/.test(error.message)) return false;
  throw error;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function request<T>(method: string, url: string, body?: object): Promise<T> {
  const signal = AbortSignal.timeout(60_000);
  const response = await fetch(url, { method, body: body && JSON.stringify(body), signal });
  const { value } = (await response.json()) as { value: T };
  if (!response.ok) throw new Error(`${method} ${url}: ${JSON.stringify(value)}`);
  return value;
}

/** The page in the app's real window, driven through WebKitWebDriver. Selectors are CSS, and are waited for. */
export class Page {
  private constructor(
    readonly desktop: Desktop,
    /** The app is a child of this process. */
    readonly driver: ChildProcess,
    private readonly session: string,
  ) {}

  static async open(desktop: Desktop, binary: string, args: string[]): Promise<Page> {
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    // The app keeps WebKit's compositor under a driver unless told not to, and people do not get it.
    const env = { TAURI_WEBVIEW_AUTOMATION: "true", WEBKIT_DISABLE_DMABUF_RENDERER: "1" };
    const driver = desktop.spawn("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`], env);
    await until("WebKitWebDriver", () => request("GET", `${url}/status`).catch(() => false));
    const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": { binary, args } } };
    const { sessionId } = await request<{ sessionId: string }>("POST", `${url}/session`, { capabilities });
    const page = new Page(desktop, driver, `${url}/session/${sessionId}`);
    await page.reattach();
    return page;
  }

  /** Any WebDriver command of this session. */
  command<T = unknown>(method: string, path: string, body?: object): Promise<T> {
    return request(method, this.session + path, body);
  }

  /** Switches to the app's newest window; needed after it was closed and opened again. */
  async reattach(): Promise<void> {
    const newest = async () => (await this.command<string[]>("GET", "/window/handles")).at(-1);
    await this.command("POST", "/window", { handle: await until("a window", newest) });
    await this.waitUntil(`return location.href !== "about:blank" && document.readyState === "complete"`);
  }

  /** Runs a function body in the page. It may use `await`, `return` and `args`. */
  async evaluate<T = unknown>(body: string, ...args: unknown[]): Promise<T> {
    const script = `const args = [...arguments], done = args.pop();
      (async () => { ${body}\n })().then(
        (value) => done({ value: value ?? null }),
        (error) => done({ thrown: error instanceof Error ? String(error) : JSON.stringify(error) }));`;
    const end = await this.command<{ value: T; thrown?: string }>("POST", "/execute/async", { script, args });
    if (end.thrown !== undefined) throw new Error(end.thrown);
    return end.value;
  }

  waitUntil<T = unknown>(body: string, ...args: unknown[]): Promise<T> {
    return this.#until(`${body} ${JSON.stringify(args)}`, () => this.evaluate<T>(body, ...args));
  }

  /** Calls a command of the shell, as the page does. */
  invoke<T = unknown>(command: string, input: object = {}): Promise<T> {
    return this.evaluate("return window.__TAURI_INTERNALS__.invoke(...args)", command, input);
  }

  /** The visible text of every match, right now. */
  texts(selector: string): Promise<string[]> {
    return this.evaluate("return [...document.querySelectorAll(args[0])].map((e) => e.innerText)", selector);
  }

  async text(selector = "body"): Promise<string> {
    // In one step, since the page may replace the element between two.
    return this.waitUntil(
      "const e = document.querySelector(args[0]); return e && (e.innerText ?? e.textContent)",
      selector,
    );
  }

  async waitForText(text: string, selector = "body"): Promise<void> {
    await this.waitUntil(`${FIND} return found !== undefined`, selector, text);
  }

  async waitForNoText(text: string, selector = "body"): Promise<void> {
    await this.#until(`"${text}" to go`, async () =>
      (await this.texts(selector)).every((t) => !t.includes(text)),
    );
  }

  /** Clicks the first match, or the first that shows `text`, once it is enabled and has stopped moving. */
  async click(selector: string, text = ""): Promise<void> {
    await this.#until(`a click on ${selector} ${text}`, async () => {
      const found = await this.evaluate<Element | null>(STEADY, selector, text);
      return (
        found &&
        this.command("POST", `/element/${Object.values(found)[0]}/click`, {}).then(() => true, missed)
      );
    });
  }

  /** Types each character or `Key` into whatever has the focus. */
  async type(keys: string): Promise<void> {
    await this.#strike([...keys].flatMap((value) => [down(value), up(value)]));
  }

  /** Holds keys down together, as in `chord(Key.Control, "k")`. */
  async chord(...keys: string[]): Promise<void> {
    await this.#strike([...keys.map(down), ...keys.toReversed().map(up)]);
  }

  /** Ends the app at once, as a crash would. */
  kill(): Promise<void> {
    return this.desktop.end(this.driver);
  }

  /** A wait that fails says what was on the page instead, which a log would not otherwise tell. */
  async #until<T>(what: string, look: () => Promise<T | false | null>): Promise<T> {
    try {
      return await until(what, look);
    } catch (error) {
      const shown = await this.evaluate<string>(SHOWN).catch(() => "nothing");
      throw new Error(`${(error as Error).message}\nThe page shows: ${shown}`, { cause: error });
    }
  }

  async #strike(actions: Stroke[]): Promise<void> {
    await this.command("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    await this.command("DELETE", "/actions");
  }
}

const down = (value: string): Stroke => ({ type: "keyDown", value });
const up = (value: string): Stroke => ({ type: "keyUp", value });
