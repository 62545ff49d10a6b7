// Where the nodes of a picture go. It is solved before it is shown, so nothing runs once the picture is drawn.
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { Picture } from "@/api/bindings";

export interface Point {
  x: number;
  y: number;
}

const SPACING = 46;
const RING = 110;
/** In a ring with more nodes than this, every other one steps out, so that their labels fit. */
const CROWDED = 16;
/** Steps times nodes: a large picture gets fewer steps, so that it comes soon. */
const EFFORT = 12_000;
const STEPS = { least: 30, most: 300 };
/** The longest that a key waits for the layout. */
const SLICE_MS = 12;

interface Branch {
  index: number;
  children: Branch[];
  /** Its share of the circle. */
  weight: number;
}

/** The nodes as trees, each grown breadth first from the earliest node that is left. */
function forest({ nodes, edges }: Picture): Branch[] {
  const neighbours = nodes.map((): number[] => []);
  for (const { from, to } of edges) {
    neighbours[from]?.push(to);
    neighbours[to]?.push(from);
  }
  const reached = new Set<number>();
  const grow = (root: Branch) => {
    const queue = [root];
    reached.add(root.index);
    for (const branch of queue) {
      const fresh = new Set(neighbours[branch.index]?.filter((index) => !reached.has(index)));
      // Siblings that are related stand side by side, which keeps their edges off the middle.
      const adopt = (index: number) => {
        if (!fresh.delete(index)) return;
        reached.add(index);
        branch.children.push({ index, children: [], weight: 1 });
        neighbours[index]?.forEach(adopt);
      };
      [...fresh].sort((a, b) => (neighbours[a]?.length ?? 0) - (neighbours[b]?.length ?? 0)).forEach(adopt);
      queue.push(...branch.children);
    }
    for (const branch of queue.toReversed()) branch.weight = Math.max(1, 0.7 * weightOf(branch.children));
    return root;
  };
  return nodes.flatMap((_, index) => (reached.has(index) ? [] : grow({ index, children: [], weight: 1 })));
}

const weightOf = (branches: Branch[]) => branches.reduce((sum, { weight }) => sum + weight, 0);

/** The first node in the middle and the others in rings round it, by their distance from it. */
export function rings(picture: Picture): Point[] {
  const [middle, ...apart] = forest(picture);
  const points = picture.nodes.map(() => ({ x: 0, y: 0 }));
  const place = (branches: Branch[], from: number, sweep: number, radius: number) => {
    const unit = sweep / weightOf(branches);
    branches.forEach(({ index, children, weight }, nth) => {
      const [angle, own] = [from + (unit * weight) / 2, unit * weight];
      const reach = radius + (unit < (2 * Math.PI) / CROWDED && nth % 2 ? 0.45 * RING : 0);
      points[index] = { x: reach * Math.cos(angle), y: reach * Math.sin(angle) };
      const fan = Math.min(own, 0.5 * children.length);
      place(children, angle - fan / 2, fan, reach + 0.8 * RING);
      from += own;
    });
  };
  const first = [...(middle?.children ?? []), ...apart];
  // The first branch points right, along the longer side of the frame.
  place(
    first,
    (-Math.PI * (first[0]?.weight ?? 0)) / weightOf(first),
    2 * Math.PI,
    RING * Math.max(1, Math.sqrt(first.length / 8)),
  );
  return points;
}

/** Related nodes drawn together and all pushed apart, for a picture that has no middle. */
export async function cloud(picture: Picture): Promise<Point[]> {
  const bodies = rings(picture);
  const links = picture.edges.flatMap(({ from, to }) => (from === to ? [] : { source: from, target: to }));
  const steps = Math.max(STEPS.least, Math.min(STEPS.most, Math.round(EFFORT / bodies.length)));
  const simulation = forceSimulation(bodies)
    .stop()
    .alphaDecay(1 - 0.01 ** (1 / steps))
    .force("links", forceLink(links).distance(1.6 * SPACING))
    .force("apart", forceManyBody().strength(-700))
    .force("x", forceX().strength(0.07))
    .force("y", forceY().strength(0.1));
  let paused = -Infinity;
  for (let step = 0; step < steps; step++) {
    if (performance.now() - paused > SLICE_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      paused = performance.now();
    }
    // Nodes that took up room from the start could not pass each other to untangle.
    if (step === Math.round(0.7 * steps)) simulation.force("room", forceCollide(SPACING));
    simulation.tick();
  }
  return bodies.map(({ x, y }) => ({ x, y }));
}
