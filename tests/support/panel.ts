import dbus from "@particle/dbus-next";
import { until } from "./wait.ts";

const WATCHER = "org.kde.StatusNotifierWatcher";
const ITEM = "org.kde.StatusNotifierItem";
const NOTIFICATIONS = "org.freedesktop.Notifications";
const PROPERTIES = "org.freedesktop.DBus.Properties";

export interface Notification {
  title: string;
  body: string;
}

type MenuNode = [
  id: number,
  properties: { label?: dbus.Variant<string> },
  children: dbus.Variant<MenuNode>[],
];
type Reply = [signature: string, body: unknown[]];

/** Stands in for a desktop's panel on a private bus: it hosts a tray icon and receives notifications. */
export class Panel {
  /** Oldest first, exactly as sent. */
  readonly notifications: Notification[] = [];
  readonly #bus: dbus.MessageBus;
  #item: string | undefined;
  #closed = false;

  private constructor(address: string) {
    this.#bus = dbus.sessionBus({ busAddress: address });
    this.#bus.addMethodHandler((call: dbus.Message) => {
      const reply = this.#answer(call);
      // The app may still be asking as the test ends.
      if (reply && !this.#closed) this.#bus.send(dbus.Message.newMethodReturn(call, ...reply));
      return reply !== undefined || this.#closed;
    });
  }

  static async start(address: string): Promise<Panel> {
    const panel = new Panel(address);
    for (const name of [WATCHER, NOTIFICATIONS]) await panel.#bus.requestName(name, 0);
    return panel;
  }

  /** The labels of the tray's menu as a person reads them, without separators. */
  async menu(): Promise<string[]> {
    return (await this.#entries()).map((entry) => entry.label);
  }

  /** Waits until the menu has a label that matches, and gives that label. */
  async waitForLabel(pattern: RegExp): Promise<string> {
    return (await this.#entry(pattern)).label;
  }

  async choose(pattern: RegExp): Promise<void> {
    const { id } = await this.#entry(pattern);
    await this.#menuCall("Event", "isvu", [id, "clicked", new dbus.Variant("i", 0), 0]).catch(
      (error: unknown) => {
        // Quit can end the app before it has answered.
        if (!(error instanceof dbus.DBusError && error.type.endsWith("NoReply"))) throw error;
      },
    );
  }

  /** A left click on the icon. */
  async click(): Promise<void> {
    await this.#call("/StatusNotifierItem", ITEM, "Activate", "ii", [0, 0]);
  }

  async tooltip(): Promise<string> {
    return (await this.#property<[string, unknown, string, string]>("ToolTip"))[3];
  }

  /** The icon's pixels, four bytes each: alpha, red, green, blue. */
  async icon(): Promise<Buffer | undefined> {
    return (await this.#property<[number, number, Buffer][]>("IconPixmap"))[0]?.[2];
  }

  /** A click on the newest notification. */
  clickNotification(): void {
    const body = [this.notifications.length, "default"];
    const path = "/org/freedesktop/Notifications";
    this.#bus.send(dbus.Message.newSignal(path, NOTIFICATIONS, "ActionInvoked", "us", body));
  }

  /** Forgets the icon of an app that has ended, so that calls wait for the next one. */
  forgetIcon(): void {
    this.#item = undefined;
  }

  close(): void {
    this.#closed = true;
    this.#bus.disconnect();
  }

  #answer({ member, body, sender }: dbus.Message): Reply | undefined {
    const hosted = new dbus.Variant("b", true);
    switch (member) {
      case "RegisterStatusNotifierItem":
        this.#item = sender;
        return ["", []];
      case "Get":
        return ["v", [hosted]];
      case "GetAll":
        return ["a{sv}", [{ IsStatusNotifierHostRegistered: hosted }]];
      case "Notify":
        return ["u", [this.notifications.push({ title: String(body[3]), body: String(body[4]) })]];
      case "GetCapabilities":
        return ["as", [["actions", "body", "body-markup"]]];
    }
    return undefined;
  }

  async #call<T>(path: string, face: string, member: string, signature: string, body: unknown[]): Promise<T> {
    const destination = await until("a tray icon", () => this.#item, { every: 2 });
    const message = new dbus.Message({ destination, path, interface: face, member, signature, body });
    return (await this.#bus.call(message))?.body as T;
  }

  async #property<T>(name: string): Promise<T> {
    const path = "/StatusNotifierItem";
    return (await this.#call<[dbus.Variant<T>]>(path, PROPERTIES, "Get", "ss", [ITEM, name]))[0].value;
  }

  async #menuCall<T>(member: string, signature: string, body: unknown[]): Promise<T> {
    return this.#call(
      await this.#property<string>("Menu"),
      "com.canonical.dbusmenu",
      member,
      signature,
      body,
    );
  }

  async #entries(): Promise<{ id: number; label: string }[]> {
    const [, [, , children]] = await this.#menuCall<[number, MenuNode]>("GetLayout", "iias", [0, -1, []]);
    // An underscore marks a shortcut letter and is not shown; two stand for one.
    return children.flatMap(({ value: [id, { label }] }) =>
      label?.value ? [{ id, label: label.value.replace(/_(.)/g, "$1") }] : [],
    );
  }

  #entry(pattern: RegExp) {
    const look = async () => (await this.#entries()).find((entry) => pattern.test(entry.label));
    return until(`${pattern} in the tray's menu`, look, { every: 2 });
  }
}
