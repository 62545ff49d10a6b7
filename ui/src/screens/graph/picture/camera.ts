// From places in the layout to pixels. Only distances scale: dots and text keep their size, so they stay readable.
import type { Point } from "./layout";

export interface Size {
  width: number;
  height: number;
}

export interface Camera {
  origin: Point;
  scale: Point;
}

/** Room for the labels at the rim. */
const MARGIN = { x: 64, top: 32, bottom: 34 };
/** How far a small picture is spread out, and how far any is stretched to the shape of its frame. */
const SPREAD = 1.5;
const STRETCH = 2.2;
const ZOOM = { least: 0.08, most: 8 };

export function toScreen({ origin, scale }: Camera, { x, y }: Point): Point {
  return { x: origin.x + x * scale.x, y: origin.y + y * scale.y };
}

export function fromScreen({ origin, scale }: Camera, { x, y }: Point): Point {
  return { x: (x - origin.x) / scale.x, y: (y - origin.y) / scale.y };
}

export function fitted(points: Point[], { width, height }: Size): Camera {
  const extent = (axis: keyof Point) => {
    const all = points.map((point) => point[axis]);
    const [low, high] = all.length ? [Math.min(...all), Math.max(...all)] : [0, 0];
    return { middle: (low + high) / 2, length: Math.max(1, high - low) };
  };
  const [across, down] = [extent("x"), extent("y")];
  const room = { x: Math.max(1, width - 2 * MARGIN.x), y: Math.max(1, height - MARGIN.top - MARGIN.bottom) };
  const x = Math.min(room.x / across.length, SPREAD * STRETCH);
  const y = Math.min(room.y / down.length, SPREAD);
  const scale = { x: Math.min(x, y * STRETCH), y: Math.min(y, x * STRETCH) };
  return {
    scale,
    origin: { x: width / 2 - across.middle * scale.x, y: MARGIN.top + room.y / 2 - down.middle * scale.y },
  };
}

export function panned({ origin, scale }: Camera, by: Point): Camera {
  return { scale, origin: { x: origin.x + by.x, y: origin.y + by.y } };
}

/** What is under `about` stays there. */
export function zoomed({ origin, scale }: Camera, factor: number, about: Point): Camera {
  const by = Math.max(ZOOM.least, Math.min(ZOOM.most, scale.y * factor)) / scale.y;
  return {
    scale: { x: scale.x * by, y: scale.y * by },
    origin: { x: about.x + (origin.x - about.x) * by, y: about.y + (origin.y - about.y) * by },
  };
}
