// A picture on a canvas, and what the pointer does to it. It draws only when something has changed.
import type { Id, Picture, PictureNode } from "@/api/bindings";
import { type Camera, fitted, fromScreen, panned, type Size, toScreen, zoomed } from "./camera";
import { cloud, type Point, rings } from "./layout";
import { type Frame, paint, type Target } from "./paint";

const GLIDE_MS = 220;
/** A press that moves less than this is a click. */
const SLACK = 4;
const WHEEL = 0.002;
const TOKENS = {
  surface: "--surface",
  text: "--text",
  soft: "--text-soft",
  faint: "--text-faint",
  line: "--line-control",
  accent: "--accent",
  wash: "--accent-wash",
};

type Places = Map<Id, Point>;

export interface Show {
  picture: Picture;
  selected: Id | undefined;
  /** The token of a type's colour. */
  tokenOf: (type: string | null) => string;
}

export interface Listener {
  select(node: PictureNode): void;
  expand(node: PictureNode): void;
}

export class Stage {
  #show: Show | undefined;
  /** The latest to be asked for, which is shown once it is laid out. */
  #wanted: Show | undefined;
  #layout: { shape: string; places: Promise<Places> } | undefined;
  #places: Places = new Map();
  #size: Size = { width: 0, height: 0 };
  #camera: Camera = fitted([], this.#size);
  /** The person has moved something, so the picture is not fitted again when its frame changes. */
  #steered = false;
  /** Where the nodes were last drawn, and where they are gliding from. */
  #drawn: Places = new Map();
  #glide: { from: Places; start: number } | undefined;
  #targets: Target[] = [];
  #hovered: Id | undefined;
  #press: { at: Point; target: Target | undefined; moved: boolean } | undefined;
  readonly #colours = new Map<string, string>();
  #frame: number | undefined;
  readonly #ends = new AbortController();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly listener: Listener,
  ) {
    const { signal } = this.#ends;
    const recolour = () => {
      this.#colours.clear();
      this.#redraw();
    };
    const [sizes, themes] = [new ResizeObserver(() => this.#resize()), new MutationObserver(recolour)];
    sizes.observe(canvas);
    themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    signal.addEventListener("abort", () => [sizes, themes].forEach((observer) => observer.disconnect()));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", recolour, { signal });
    canvas.addEventListener("pointerdown", (event) => this.#down(event), { signal });
    canvas.addEventListener("pointermove", (event) => this.#move(event), { signal });
    canvas.addEventListener("pointerup", () => this.#up(), { signal });
    canvas.addEventListener("pointercancel", () => (this.#press = undefined), { signal });
    canvas.addEventListener("pointerleave", () => this.#hover(undefined), { signal });
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { signal, passive: false });
  }

  end(): void {
    this.#wanted = undefined;
    this.#ends.abort();
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
  }

  /** A picture with the same nodes as the last keeps its layout, so an outside change moves nothing. */
  async show(show: Show): Promise<void> {
    const { picture } = (this.#wanted = show);
    const ids = picture.nodes.map(({ id }) => id);
    const shape = [picture.focused && ids[0], ...ids.toSorted()].join();
    if (shape !== this.#layout?.shape) {
      const placed = (points: Point[]) => new Map(ids.map((id, index) => [id, points[index] as Point]));
      const points = picture.focused ? Promise.resolve(rings(picture)) : cloud(picture);
      this.#layout = { shape, places: points.then(placed) };
    }
    const places = await this.#layout.places;
    if (show !== this.#wanted) return;
    this.#show = show;
    if (places !== this.#places) {
      this.#places = places;
      this.fit();
    }
    this.#redraw();
  }

  fit(): void {
    this.#camera = fitted([...this.#places.values()], this.#size);
    this.#steered = false;
    this.#startGlide();
  }

  zoom(factor: number): void {
    this.#steer(zoomed(this.#camera, factor, { x: this.#size.width / 2, y: this.#size.height / 2 }));
    this.#startGlide();
  }

  pan(by: Point): void {
    this.#steer(panned(this.#camera, by));
  }

  #steer(camera: Camera): void {
    [this.#camera, this.#steered, this.#glide] = [camera, true, undefined];
    this.#redraw();
  }

  #startGlide(): void {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches || this.#drawn.size === 0;
    this.#glide = still ? undefined : { from: this.#drawn, start: performance.now() };
    this.#redraw();
  }

  #resize(): void {
    this.#size = { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
    this.canvas.width = this.#size.width * devicePixelRatio;
    this.canvas.height = this.#size.height * devicePixelRatio;
    if (!this.#steered) this.#camera = fitted([...this.#places.values()], this.#size);
    this.#draw();
  }

  #redraw(): void {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      this.#draw();
    });
  }

  /** A token may depend on the theme, which only an element can work out. */
  #colour(token: string): string {
    if (!this.#colours.has(token)) {
      this.canvas.style.color = `var(${token})`;
      this.#colours.set(token, getComputedStyle(this.canvas).color);
    }
    return this.#colours.get(token) as string;
  }

  #draw(): void {
    const pen = this.canvas.getContext("2d");
    if (!pen || !this.#show || this.#size.width === 0) return;
    const { picture, selected, tokenOf } = this.#show;
    const glide = this.#glide;
    const left = glide ? Math.max(0, 1 - (performance.now() - glide.start) / GLIDE_MS) ** 3 : 0;
    const dots = picture.nodes.map((node) => {
      const to = toScreen(this.#camera, this.#places.get(node.id) as Point);
      const from = glide?.from.get(node.id) ?? to;
      const colour = this.#colour(tokenOf(node.entity_type));
      return { node, colour, x: to.x + (from.x - to.x) * left, y: to.y + (from.y - to.y) * left };
    });
    const colours = Object.fromEntries(
      Object.entries(TOKENS).map(([use, token]) => [use, this.#colour(token)]),
    ) as Frame["colours"];
    const font = getComputedStyle(this.canvas).fontFamily;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.#size.width, this.#size.height);
    this.#targets = paint(pen, this.#size, {
      dots,
      edges: picture.edges,
      selected,
      hovered: this.#hovered,
      font,
      colours,
    });
    this.#drawn = new Map(dots.map((dot) => [dot.node.id, dot]));
    if (left > 0) this.#redraw();
    else this.#glide = undefined;
  }

  #at({ x, y }: Point): Target | undefined {
    return this.#targets.findLast(
      (box) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height,
    );
  }

  #hover(target: Target | undefined): void {
    this.canvas.style.cursor = target ? "pointer" : "";
    this.canvas.title = target?.node.name ?? "";
    if (target?.node.id === this.#hovered) return;
    this.#hovered = target?.node.id;
    this.#redraw();
  }

  #down(event: PointerEvent): void {
    if (event.button !== 0) return;
    const at = { x: event.offsetX, y: event.offsetY };
    this.#press = { at, target: this.#at(at), moved: false };
    this.canvas.setPointerCapture(event.pointerId);
  }

  #move({ offsetX: x, offsetY: y }: PointerEvent): void {
    const press = this.#press;
    if (!press) return this.#hover(this.#at({ x, y }));
    const by = { x: x - press.at.x, y: y - press.at.y };
    if (!press.moved && Math.hypot(by.x, by.y) < SLACK) return;
    [press.at, press.moved] = [{ x, y }, true];
    const id = press.target?.node.id;
    const place = id && this.#places.get(id);
    if (!place) return this.pan(by);
    this.#places.set(id, fromScreen(this.#camera, toScreen(panned(this.#camera, by), place)));
    this.#steer(this.#camera);
  }

  #up(): void {
    const target = this.#press?.moved ? undefined : this.#press?.target;
    this.#press = undefined;
    if (target?.part === "more") this.listener.expand(target.node);
    else if (target) this.listener.select(target.node);
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    this.#steer(
      zoomed(this.#camera, Math.exp(-event.deltaY * WHEEL), { x: event.offsetX, y: event.offsetY }),
    );
  }
}
