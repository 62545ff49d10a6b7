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
    const env = { TAURI_WEBVIEW_AUTOMATION: "true" };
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
    return until(`${body} ${JSON.stringify(args)}`, () => this.evaluate<T>(body, ...args));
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
    return this.evaluate("return args[0].innerText", await this.#find(selector));
  }

  async waitForText(text: string, selector = "body"): Promise<void> {
    await this.#find(selector, text);
  }

  async waitForNoText(text: string, selector = "body"): Promise<void> {
    await until(`"${text}" to go`, async () => (await this.texts(selector)).every((t) => !t.includes(text)));
  }

  /** Clicks the first match, or the first that shows `text`. */
  async click(selector: string, text?: string): Promise<void> {
    const [id] = Object.values(await this.#find(selector, text));
    await this.command("POST", `/element/${id}/click`, {});
  }

  /** Types each character or `Key` into whatever has the focus. */
  async type(keys: string): Promise<void> {
    await this.#strike([...keys].flatMap((value) => [down(value), up(value)]));
  }

  /** Holds keys down together, as in `chord(Key.Control, "k")`. */
  async chord(...keys: string[]): Promise<void> {
    await this.#strike([...keys.map(down), ...keys.toReversed().map(up)]);
  }

  async screenshot(file: string): Promise<void> {
    // The picture lags the document by up to two frames.
    await this.evaluate("for (const _ of [1, 2]) await new Promise(requestAnimationFrame)");
    // WebDriver's own screenshot needs the compositor, which the app does without.
    await this.desktop.run("import", "-window", await this.desktop.window(), file);
  }

  /** Ends the app at once, as a crash would. */
  kill(): Promise<void> {
    return this.desktop.end(this.driver);
  }

  #find(selector: string, text = ""): Promise<Element> {
    const shows = "(e.innerText ?? e.textContent).includes(args[1])";
    return this.waitUntil(
      `return [...document.querySelectorAll(args[0])].find((e) => ${shows})`,
      selector,
      text,
    );
  }

  async #strike(actions: Stroke[]): Promise<void> {
    await this.command("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    await this.command("DELETE", "/actions");
  }
}

const down = (value: string): Stroke => ({ type: "keyDown", value });
const up = (value: string): Stroke => ({ type: "keyUp", value });
