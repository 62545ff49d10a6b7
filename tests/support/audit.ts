// A project with memory to audit, and a stand-in for the agent that audits it.
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { REPOSITORY } from "./binaries.ts";
import { emptyHome, type Home } from "./home.ts";
import { claudeProject } from "./layout.ts";

export const STAGING = "Staging Postgres is on port 5433.\n\nAsk before you migrate it.";

/** Three notes, of which the first is wrong. */
export function auditedProject() {
  const home = emptyHome();
  const project = home.addProject("shop");
  const notes = claudeProject(project);
  home.write(`${project}/config/database.yml`, "staging:\r\n  host: pooler\r\n  port: 6543\r\n");
  const lines = [
    "[Staging](staging.md) — port 5433",
    "[Prices](prices.md) — cents",
    "[Tone](tone.md) — brief",
  ];
  home.write(`${notes}/MEMORY.md`, lines.map((line) => `- ${line}\n`).join(""));
  home.write(
    `${notes}/staging.md`,
    `---\nname: staging\ndescription: Staging is on port 5433\n---\n\n${STAGING}\n`,
  );
  home.write(`${notes}/prices.md`, "Prices are kept in cents.\n");
  home.write(`${notes}/tone.md`, "Keep answers brief.\n");
  return { home, project, notes };
}

/** What a model says of a bundle, if it knows the port. */
export function reportOn(bundle: string): Record<string, unknown> {
  const [, id, name] = /^id: (\w+)\nWhat: \w+ ?([^,]*)/m.exec(bundle) ?? [];
  if (!name?.startsWith("staging")) return { id, verdict: "true" };
  return {
    id,
    verdict: "outdated",
    reason: "Staging moved behind the pooler.",
    edits: [{ old: "port 5433", new: "port 6543" }],
    evidence: [{ path: "config/database.yml", quote: "host: pooler\nport: 6543" }],
  };
}

export interface Script {
  /** How many memories it audits each time that it is started. */
  reports: number;
  /** What it prints then. */
  prints?: (object | string)[];
  /** Its exit status. With none, it hangs. */
  exit?: number;
}

/** Puts a `claude` that follows `script` in the home, and gives a PATH that leads to it first. */
export function fakeAgent(home: Home, script: Script): { PATH: string } {
  home.write(".cache/agent/script.json", JSON.stringify(script));
  const loader = pathToFileURL(join(REPOSITORY, "node_modules/tsx/dist/loader.mjs"));
  const words = [process.execPath, "--import", loader, join(REPOSITORY, "tests/support/fake-agent.ts")];
  const command = [...words, home.path(".cache/agent")].map((word) => `'${word.toString()}'`).join(" ");
  home.write(".cache/agent/claude", `#!/bin/sh\nexec ${command} "$@"\n`);
  chmodSync(home.path(".cache/agent/claude"), 0o755);
  return { PATH: [home.path(".cache/agent"), process.env.PATH].join(delimiter) };
}
