// Takes Claude Code's arguments, starts the server that they name, and audits as `fakeAgent` was told to.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { reportOn, type Script } from "./audit.ts";

interface Servers {
  mcpServers: { memtend: { command: string; args: string[] } };
}

const [folder = "", ...args] = process.argv.slice(2);
const script = JSON.parse(readFileSync(join(folder, "script.json"), "utf8")) as Script;
const servers = JSON.parse(args[args.indexOf("--mcp-config") + 1] ?? "") as Servers;
writeFileSync(join(folder, "pid"), String(process.pid));

const client = new Client({ name: "claude-code", version: "1" });
await client.connect(new StdioClientTransport(servers.mcpServers.memtend));
for (let count = 0; count < script.reports; count++) {
  const { content } = await client.callTool({ name: "audit_next", arguments: {} });
  const bundle = (content as { text: string }[])[0]?.text ?? "";
  if (bundle.startsWith("Nothing")) break;
  await client.callTool({ name: "audit_report", arguments: reportOn(bundle) });
}
await client.close();

for (const line of script.prints ?? []) console.log(typeof line === "string" ? line : JSON.stringify(line));
if (script.exit === undefined) setTimeout(() => undefined, 60_000);
else process.exitCode = script.exit;
