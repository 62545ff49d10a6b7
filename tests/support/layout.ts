// Where each owner keeps its files, relative to a home.
import { createHash } from "node:crypto";

export const GLOBAL_NOTES = ".dsh/.engramory-memory";
export const EVOLVE = ".dsh/memories";
export const QUEUE = `${EVOLVE}/SUGGESTIONS.jsonl`;
export const SKILLS = ".agents/skills";
export const GRAPH = ".dsh/memory.jsonl";
export const WORKSPACES = ".dsh/storages/workspace.json";

/** Between the entries of a Memory Evolve or Hermes file. */
export const DELIMITER = "\n§\n";

/** Memory Evolve's folder for the project at the absolute path `project`. */
export function evolveProject(project: string): string {
  return `${EVOLVE}/projects/${createHash("sha1").update(project).digest("hex").slice(0, 12)}`;
}

/** Claude Code's memory folder for the project at the absolute path `project`. */
export function claudeProject(project: string): string {
  return `.claude/projects/${project.replace(/[^A-Za-z0-9]/g, "-")}/memory`;
}

export function parseEntries(text: string): string[] {
  return text
    .split(DELIMITER)
    .map((entry) => entry.trim())
    .filter(Boolean);
}

export function joinEntries(entries: string[]): string {
  return `${entries.join(DELIMITER)}\n`;
}

export function jsonLines(rows: object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}
