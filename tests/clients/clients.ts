// The makers' own programs, run once without a terminal, in a throw-away home, against the scripted model.
import { binary, type Home, run, start, succeeded } from "../support/index.ts";
import { Model } from "./model.ts";

type Variables = Record<string, string>;

/** In milliseconds, for one run. */
const PATIENCE = 30_000;

export interface Client {
  /** As `memtend connect` calls it. */
  name: "claude" | "codex" | "gemini";
  /** The variable that names its program. */
  variable: string;
  launch(address: string, extra: string[], prompt: string): { args: string[]; env: Variables };
}

export const CLAUDE: Client = {
  name: "claude",
  variable: "MEMTEND_CLAUDE",
  launch: (address, extra, prompt) => ({
    args: ["--print", prompt, ...extra, "--allowedTools", "mcp__memtend,Read,Write,Edit"],
    env: {
      ANTHROPIC_BASE_URL: address,
      ANTHROPIC_API_KEY: "none",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    },
  }),
};

export const CODEX: Client = {
  name: "codex",
  variable: "MEMTEND_CODEX",
  launch: (address, extra, prompt) => {
    const settings = {
      // Codex cuts replies soonest for a model that it does not know.
      model: "scripted",
      model_provider: "scripted",
      "model_providers.scripted.name": "scripted",
      "model_providers.scripted.base_url": `${address}/v1`,
      "mcp_servers.memtend.required": true,
      "analytics.enabled": false,
      "features.apps": false,
      "features.plugins": false,
      check_for_update_on_startup: false,
    };
    const overrides = Object.entries(settings).map(
      ([key, value]) => `--config=${key}=${JSON.stringify(value)}`,
    );
    return { args: ["exec", "--skip-git-repo-check", ...overrides, ...extra, prompt], env: {} };
  },
};

/** It is only asked what it loads. */
export const GEMINI: Client = {
  name: "gemini",
  variable: "MEMTEND_GEMINI",
  launch: (address, extra, prompt) => ({
    // Without a model's name, it first asks another model to choose one.
    args: ["--model", "scripted", ...extra, "--prompt", prompt],
    env: { GOOGLE_GEMINI_BASE_URL: address, GEMINI_API_KEY: "none", GEMINI_CLI_NO_RELAUNCH: "true" },
  }),
};

/** What its `settings.json` needs for it to start unasked, and to reach for nothing but the scripted model. */
export const GEMINI_SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" }, folderTrust: { enabled: false } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  tools: { useRipgrep: false },
};

export const CLIENTS = [CLAUDE, CODEX];

export interface Options {
  cwd: string;
  env?: Variables;
  args?: string[];
  prompt?: string;
}

/** Runs `memtend` as a person does: with their variables, and without `--home`. */
export function memtend(home: Home, args: string[], env: Variables = {}): string {
  return succeeded(run(binary("memtend"), args, home.root, { env }));
}

/** One prompt. `script` plays the model, and what it returns is the result. */
export async function converse<T>(
  client: Client,
  home: Home,
  options: Options,
  script: (model: Model) => Promise<T>,
): Promise<T> {
  const program = process.env[client.variable];
  if (!program) throw new Error(`${client.variable} is not set. Run scripts/test-clients.`);
  const model = new Model();
  const { args, env } = client.launch(await model.listen(), options.args ?? [], options.prompt ?? "Hello");
  const running = start(program, args, home.root, { cwd: options.cwd, env: { ...env, ...options.env } });
  const leftEarly = running.ended.then(({ stdout, stderr }) => {
    throw new Error(`${client.name} ended before the model did:\n${stdout}${stderr}`);
  });
  const deadline = setTimeout(() => running.process.kill("SIGKILL"), PATIENCE);
  try {
    const result = await Promise.race([script(model), leftEarly]);
    void model.finish();
    succeeded(await running.ended);
    return result;
  } finally {
    clearTimeout(deadline);
    running.process.kill();
    model.close();
  }
}

/** All that the model is told before its first answer. */
export function opening(client: Client, home: Home, options: Options): Promise<string> {
  return converse(client, home, options, (model) => model.context());
}
