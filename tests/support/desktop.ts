import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { environment } from "./command.ts";
import { Panel } from "./panel.ts";
import { temporaryFolder } from "./temporary.ts";
import { until } from "./wait.ts";

export interface DesktopOptions {
  /** Whether there is a tray host and a notification server. */
  panel?: boolean;
  env?: Record<string, string>;
  screen?: { width: number; height: number };
}

/** Names no service folder, so the bus starts no portal or other daemon by itself. */
function busConfiguration(socket: string): string {
  return `<busconfig>
    <type>session</type>
    <listen>unix:path=${socket}</listen>
    <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
  </busconfig>`;
}

/** A private X display, window manager and session bus, and whatever is started on them. */
export class Desktop {
  readonly #folder = temporaryFolder("desktop");
  readonly #log = openSync(join(this.#folder, "log"), "a");
  readonly #groups = new Set<number>();
  readonly #env = environment(this.#folder, {
    XDG_RUNTIME_DIR: this.#folder,
    // A demo that is killed leaves its home there.
    TMPDIR: this.#folder,
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${this.#folder}/no-system-bus`,
    GDK_BACKEND: "x11",
    GSETTINGS_BACKEND: "memory",
    NO_AT_BRIDGE: "1",
  });
  #panel: Panel | undefined;

  private constructor() {
    process.on("exit", this.#endAll);
  }

  static async start({ panel = true, env, screen = { width: 1440, height: 960 } }: DesktopOptions = {}) {
    const desktop = new Desktop();
    const folder = desktop.#folder;
    const size = `${screen.width}x${screen.height}x24`;
    writeFileSync(join(folder, "bus.conf"), busConfiguration(join(folder, "bus")));
    const [display, bus] = await Promise.all([
      desktop.#serve("Xvfb", ["-displayfd", "3", "-noreset", "-nolisten", "tcp", "-screen", "0", size]),
      desktop.#serve("dbus-daemon", ["--nofork", `--config-file=${folder}/bus.conf`, "--print-address=3"]),
    ]);
    Object.assign(desktop.#env, { DISPLAY: `:${display}`, DBUS_SESSION_BUS_ADDRESS: bus }, env);
    desktop.spawn("openbox", ["--sm-disable", "--startup", `touch "${folder}/managed"`]);
    await until("the window manager", () => existsSync(join(folder, "managed")));
    if (panel) desktop.#panel = await Panel.start(bus);
    return desktop;
  }

  /** The HOME of programs on this desktop. */
  get home(): string {
    return this.#folder;
  }

  get panel(): Panel {
    if (!this.#panel) throw new Error("This desktop has no panel");
    return this.#panel;
  }

  /** All that the programs on this desktop have printed. */
  log(): string {
    return readFileSync(join(this.#folder, "log"), "utf8");
  }

  /** Starts a program in a process group of its own, which `end` or `close` ends. */
  spawn(program: string, args: string[], env: Record<string, string> = {}): ChildProcess {
    return this.#spawn(program, args, env, "ignore");
  }

  /** Ends a program that `spawn` started, with its children. */
  async end(child: ChildProcess): Promise<void> {
    const running = child.exitCode === null && child.signalCode === null;
    if (child.pid !== undefined) this.#signal(child.pid, "SIGKILL");
    if (running) await once(child, "exit");
  }

  /** Runs a program, such as `xdotool`, to its end. */
  async run(program: string, ...args: string[]): Promise<string> {
    return (await promisify(execFile)(program, args, { env: this.#env, timeout: 30_000 })).stdout;
  }

  /** The ids of the visible windows whose title starts with `title`. */
  async windows(title = "Memtend"): Promise<string[]> {
    // xdotool fails when nothing matches.
    const found = await this.run("xdotool", "search", "--onlyvisible", "--name", `^${title}`).catch(() => "");
    return found.split("\n").filter(Boolean);
  }

  /** Waits for a window, and gives its id. */
  window(title?: string): Promise<string> {
    return until("a window", async () => (await this.windows(title))[0]);
  }

  /** Closes the app's window as a person would, through the window manager. */
  async closeWindow(): Promise<void> {
    await this.window();
    // Keys are lost while the app is still raising its window, so they are pressed again while it stays.
    let pressed = -Infinity;
    await until("the window to close", async () => {
      const [window] = await this.windows();
      if (window !== undefined && performance.now() - pressed > 3000) {
        await this.run("xdotool", "windowactivate", "--sync", window, "key", "alt+F4");
        pressed = performance.now();
      }
      return window === undefined;
    });
  }

  close(): void {
    this.#panel?.close();
    this.#endAll();
    process.off("exit", this.#endAll);
    closeSync(this.#log);
  }

  // SIGTERM lets Xvfb remove its socket.
  readonly #endAll = (): void => [...this.#groups].reverse().forEach((pid) => this.#signal(pid, "SIGTERM"));

  #signal(group: number, signal: NodeJS.Signals): void {
    try {
      if (this.#groups.delete(group)) process.kill(-group, signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
    }
  }

  #spawn(program: string, args: string[], env: Record<string, string>, extra: "pipe" | "ignore") {
    const child = spawn(program, args, {
      env: { ...this.#env, ...env },
      stdio: ["ignore", this.#log, this.#log, extra],
      detached: true,
    });
    if (child.pid !== undefined) this.#groups.add(child.pid);
    return child;
  }

  /** Starts a server that writes its address to descriptor 3 once it is ready. */
  async #serve(program: string, args: string[]): Promise<string> {
    const input = this.#spawn(program, args, {}, "pipe").stdio[3] as Readable;
    for await (const address of createInterface({ input })) return address;
    throw new Error(`${program} did not start\n${this.log()}`);
  }
}
