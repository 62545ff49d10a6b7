import { SHAPES, type Shape } from "./homes.ts";
import type { Row } from "./row.ts";

export type Result = Row & { size: Shape };

/** A large home has ten times the items of a usual one. */
const MOST_GROWTH = 12;

const figure = (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

function againstPeer({ value, unit, peer }: Row): string {
  if (!peer || unit === "% of a core") return "";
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

function markdown(headings: string[], lines: string[][]): string {
  const all = lines.length > 0 ? [headings, headings.map(() => "---"), ...lines] : [];
  return all.map((cells) => `| ${cells.join(" | ")} |\n`).join("");
}

const worksOf = (results: Result[]) => [...new Set(results.map(({ work }) => work))];

function targets(results: Result[]): string {
  const line = (result: Result) => [
    result.work,
    result.size,
    `${figure(result.value)} ${result.unit}`,
    result.peer ? `${figure(result.peer.value)} ${result.unit}, ${result.peer.name}` : "",
    againstPeer(result),
    againstUsual(result, results),
    result.target?.text ?? "",
    verdict(result),
  ];
  return markdown(
    ["Work", "Home", "Memtend", "Peer", "Against peer", "Against usual", "Target", "Met"],
    worksOf(results).flatMap((work) => results.filter((result) => result.work === work).map(line)),
  );
}

/** A column for each home. */
function survey(results: Result[]): string {
  const homes = SHAPES.filter((shape) => results.some(({ size }) => size === shape));
  const line = (work: string) => {
    const own = results.filter((result) => result.work === work);
    const [large, on] = [
      own.find(({ size }) => size === "large"),
      Object.fromEntries(own.map((one) => [one.size, one.value])),
    ];
    const cells = homes.map((home) =>
      on[home] === undefined
        ? ""
        : figure(on[home] < 10 ? Number(on[home].toFixed(1)) : Math.round(on[home])),
    );
    return [work, ...cells, large ? againstUsual(large, own) : ""];
  };
  return markdown(["Milliseconds", ...homes, "Large against usual"], worksOf(results).map(line));
}

/** Markdown: the rows that have a target or a peer, then all the others. */
export function table(results: Result[]): string {
  const isJudged = ({ target, peer }: Result) => Boolean(target ?? peer);
  const tables = [targets(results.filter(isJudged)), survey(results.filter((result) => !isJudged(result)))];
  return tables.filter(Boolean).join("\n");
}
