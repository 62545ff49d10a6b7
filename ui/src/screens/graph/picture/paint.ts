// Draws one frame. A label is left out rather than drawn over another, the least important first.
import type { Id, PictureEdge, PictureNode } from "@/api/bindings";
import type { Size } from "./camera";
import type { Point } from "./layout";

export interface Dot extends Point {
  node: PictureNode;
  colour: string;
}

export interface Frame {
  dots: Dot[];
  edges: PictureEdge[];
  selected: Id | undefined;
  hovered: Id | undefined;
  font: string;
  colours: Record<"surface" | "text" | "soft" | "faint" | "line" | "accent" | "wash", string>;
}

interface Box extends Point, Size {}

/** A part of the picture that answers to the pointer. */
export interface Target extends Box {
  node: PictureNode;
  part: "dot" | "label" | "more";
}

const LABEL = { height: 16, longest: 26, shortest: 9 };
/** Where a label may stand, the best first. */
const SIDES = [
  { x: 0, y: 1 },
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
];
const RIM = 6;
const ARROW = { length: 7, width: 3.2 };
/** How far two edges between the same nodes bow apart, and how large a loop is. */
const BOW = 22;
const LOOP = 11;
/** In a busier picture, only the edges of the node in hand are named. */
const NAMED_EDGES = 40;

const radiusOf = ({ relations }: PictureNode) => Math.min(12, 5 + 1.3 * Math.log2(1 + relations));
const around = ({ x, y }: Point, width: number, height: number): Box => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});
const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

function shortened(text: string, length: number): string {
  const characters = [...text.slice(0, 2 * length + 2).replace(/\s+/g, " ")];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : characters.join("");
}

function towards(from: Point, to: Point, distance: number): Point {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

class Painter {
  readonly targets: Target[] = [];
  readonly #taken: Box[] = [];
  /** The directions in which edges leave each dot, which its label keeps clear of. */
  readonly #spokes = new Map<Dot, Point[]>();

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly size: Size,
    private readonly frame: Frame,
  ) {}

  /** Gives the places along the edge where its label could stand. */
  edge(from: Dot, to: Dot, bowed: boolean, colour: string): Point[] {
    const { pen } = this;
    pen.strokeStyle = pen.fillStyle = colour;
    pen.lineWidth = 1.1;
    pen.beginPath();
    if (from === to) {
      const centre = { x: from.x, y: from.y - radiusOf(from.node) - LOOP + 3 };
      pen.arc(centre.x, centre.y, LOOP, 0, 2 * Math.PI);
      pen.stroke();
      this.#arrow({ x: centre.x + LOOP, y: centre.y - 9 }, { x: centre.x + LOOP - 1, y: centre.y + 5 });
      return [{ x: centre.x, y: centre.y - LOOP - 8 }];
    }
    this.#spoke(from, to);
    this.#spoke(to, from);
    const sideways = towards({ x: 0, y: 0 }, { x: from.y - to.y, y: to.x - from.x }, bowed ? BOW : 0);
    const bend = { x: (from.x + to.x) / 2 + sideways.x, y: (from.y + to.y) / 2 + sideways.y };
    const tip = towards(to, bend, radiusOf(to.node) + 3);
    pen.moveTo(from.x, from.y);
    pen.quadraticCurveTo(bend.x, bend.y, tip.x, tip.y);
    pen.stroke();
    this.#arrow(bend, tip);
    const along = (t: number, axis: keyof Point) =>
      (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * bend[axis] + t ** 2 * to[axis];
    return [0.5, 0.4, 0.6, 0.3, 0.7].map((t) => ({ x: along(t, "x"), y: along(t, "y") }));
  }

  #spoke(dot: Dot, other: Point): void {
    const way = towards({ x: 0, y: 0 }, { x: other.x - dot.x, y: other.y - dot.y }, 1);
    this.#spokes.set(dot, [...(this.#spokes.get(dot) ?? []), way]);
  }

  #arrow(from: Point, tip: Point): void {
    const base = towards(tip, from, ARROW.length);
    const side = towards({ x: 0, y: 0 }, { x: base.y - tip.y, y: tip.x - base.x }, ARROW.width);
    this.pen.beginPath();
    this.pen.moveTo(tip.x, tip.y);
    this.pen.lineTo(base.x + side.x, base.y + side.y);
    this.pen.lineTo(base.x - side.x, base.y - side.y);
    this.pen.fill();
  }

  #circle({ x, y }: Point, radius: number, fill: string, stroke: string): void {
    Object.assign(this.pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: 1.5 });
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.fill();
    this.pen.stroke();
  }

  dot(dot: Dot): void {
    const { node } = dot;
    const { colours, selected } = this.frame;
    const radius = radiusOf(node);
    if (node.id === selected) this.#circle(dot, radius + 3.5, colours.surface, colours.accent);
    const missing = node.entity_type === null;
    this.pen.setLineDash(missing ? [3, 2] : []);
    this.#circle(
      dot,
      radius,
      missing ? colours.surface : dot.colour,
      missing ? colours.faint : colours.surface,
    );
    this.pen.setLineDash([]);
    this.#taken.push(around(dot, 2 * radius + 2, 2 * radius + 2));
    this.targets.push({ ...around(dot, 2 * radius + 10, 2 * radius + 10), node, part: "dot" });
  }

  /** Takes the first of some boxes that is free and in sight. */
  #claim(boxes: Box[], always = false): Box | undefined {
    const { width, height } = this.size;
    const inSight = (box: Box) =>
      box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
    const box =
      boxes.find((box) => inSight(box) && !this.#taken.some((other) => overlap(box, other))) ??
      (always ? boxes[0] : undefined);
    if (box) this.#taken.push(box);
    return box;
  }

  #measure(text: string, font: string): number {
    this.pen.font = `${font} ${this.frame.font}`;
    return this.pen.measureText(text).width + 6;
  }

  #write(text: string, box: Box, colour: string, ground: string): void {
    const { pen } = this;
    pen.fillStyle = ground;
    pen.beginPath();
    pen.roundRect(box.x, box.y + 1, box.width, box.height - 2, 6);
    pen.fill();
    pen.fillStyle = colour;
    pen.fillText(text, box.x + box.width / 2, box.y + box.height / 2 + 0.5);
  }

  /** A node's name, followed by the number of its relations that lead out of the picture. Says whether it fitted. */
  label(dot: Dot, length: number, always: boolean): boolean {
    const { node, x, y } = dot;
    const { colours, selected } = this.frame;
    const more = node.more > 0 ? `+${node.more}` : "";
    const tail = more ? this.#measure(more, "500 10px") + 2 : 0;
    const name = shortened(node.name, length);
    const width = this.#measure(name, node.id === selected ? "600 12px" : "12px") + tail;
    const gap = radiusOf(node) + (node.id === selected ? 5 : 2);
    const [dx, dy] = [gap + width / 2, gap + LABEL.height / 2];
    const crossings = (side: Point) =>
      (this.#spokes.get(dot) ?? []).filter((way) => way.x * side.x + way.y * side.y > (side.x ? 0.85 : 0.3))
        .length;
    const sides = SIDES.toSorted((a, b) => crossings(a) - crossings(b));
    const across = Math.max(width / 2 + RIM, Math.min(x, this.size.width - width / 2 - RIM));
    const centres = sides.map((side) => ({ x: side.x ? x + side.x * dx : across, y: y + side.y * dy }));
    const box = this.#claim(
      centres.map((centre) => around(centre, width, LABEL.height)),
      always,
    );
    if (!box) return false;
    const head = { ...box, width: width - tail };
    this.#write(name, head, node.entity_type === null ? colours.faint : colours.text, colours.surface);
    this.targets.push({ ...head, node, part: "label" });
    if (!more) return true;
    const pill = { ...box, x: box.x + head.width, width: tail };
    this.#measure(more, "500 10px");
    this.#write(more, pill, colours.accent, colours.wash);
    this.targets.push({ ...pill, node, part: "more" });
    return true;
  }

  edgeLabel({ types }: PictureEdge, places: Point[], colour: string): void {
    const text = shortened(types.join(", "), LABEL.longest);
    const width = this.#measure(text, "10.5px");
    const box = this.#claim(places.map((place) => around(place, width, LABEL.height - 2)));
    if (box) this.#write(text, box, colour, this.frame.colours.surface);
  }
}

/** Gives what can be pointed at, the uppermost last. */
export function paint(pen: CanvasRenderingContext2D, size: Size, frame: Frame): Target[] {
  const { dots, edges, colours, selected, hovered } = frame;
  const painter = new Painter(pen, size, frame);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  const inHand = dots.findIndex(({ node }) => node.id === (hovered ?? selected));
  const isLit = ({ from, to }: PictureEdge) => from === inHand || to === inHand;
  const pairs = new Set(edges.map(({ from, to }) => from * dots.length + to));

  const draw = (edge: PictureEdge) => {
    const [from, to] = [dots[edge.from], dots[edge.to]] as [Dot, Dot];
    const bowed = pairs.has(edge.to * dots.length + edge.from);
    return { edge, places: painter.edge(from, to, bowed, isLit(edge) ? colours.accent : colours.line) };
  };
  pen.globalAlpha = 0.45;
  const dim = edges.filter((edge) => !isLit(edge)).map(draw);
  pen.globalAlpha = 0.8;
  const lit = edges.filter(isLit).map(draw);
  pen.globalAlpha = 1;

  const shown = dots.filter((dot) => overlap(around(dot, 24, 24), { x: 0, y: 0, ...size }));
  for (const dot of shown) painter.dot(dot);
  // Pointing must not move the labels about, so only the selection goes first.
  const rank = ({ node }: Dot) => Number(node.id !== selected);
  const ranked = shown.toSorted((a, b) => rank(a) - rank(b));
  const cramped = ranked.filter((dot) => !painter.label(dot, LABEL.longest, dot.node.id === selected));
  for (const dot of cramped) painter.label(dot, LABEL.shortest, dot.node.id === hovered);
  for (const { edge, places } of lit) painter.edgeLabel(edge, places, colours.soft);
  const roomy = (dim.length * shown.length) / dots.length <= NAMED_EDGES;
  for (const { edge, places } of roomy ? dim : []) painter.edgeLabel(edge, places, colours.faint);
  return painter.targets;
}
