import type { Size } from "../support/generate/home.ts";
import type { Row } from "./row.ts";

export type Result = Row & { size: Size };

/** A large home has ten times the items of a usual one. */
const MOST_GROWTH = 12;

const HEADINGS = ["Work", "Home", "Memtend", "Peer", "Against peer", "Against usual", "Target", "Met"];

const figure = (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

function againstPeer({ value, unit, peer }: Row): string {
  if (!peer) return "";
  if (unit === "MB") return `${value < peer.value ? "" : "+"}${figure(value - peer.value)} MB`;
  return value < peer.value ? `${figure(peer.value / value)}× faster` : `${figure(value / peer.value)}×`;
}

function againstUsual(result: Result, all: Result[]): string {
  const usual = all.find(({ work, size }) => work === result.work && size === "usual");
  if (result.size !== "large" || !usual || result.unit === "% of a core") return "";
  const growth = result.value / usual.value;
  return growth > MOST_GROWTH ? `**${figure(growth)}×**` : `${figure(growth)}×`;
}

function verdict({ value, peer, target }: Row): string {
  if (!target || (target.needsPeer && !peer)) return "";
  return target.isMet(value, peer?.value ?? NaN) ? "yes" : "**no**";
}

/** Markdown, with the sizes of each work together. */
export function table(results: Result[]): string {
  const works = [...new Set(results.map(({ work }) => work))];
  const lines = results
    .toSorted((a, b) => works.indexOf(a.work) - works.indexOf(b.work))
    .map((result) => [
      result.work,
      result.size,
      `${figure(result.value)} ${result.unit}`,
      result.peer ? `${figure(result.peer.value)} ${result.unit}, ${result.peer.name}` : "",
      againstPeer(result),
      againstUsual(result, results),
      result.target?.text ?? "",
      verdict(result),
    ]);
  return [HEADINGS, HEADINGS.map(() => "---"), ...lines]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}
