import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

export interface Outcome {
  /** Null if a signal ended the process. */
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  input?: string;
  cwd?: string;
  env?: Record<string, string>;
}

export interface Running {
  process: ChildProcessWithoutNullStreams;
  ended: Promise<Outcome>;
}

/** Nothing is inherited but PATH, so neither the tester's language nor their agents' homes leak in. */
export function environment(home: string, extra: Record<string, string> = {}): Record<string, string> {
  return {
    PATH: process.env.PATH ?? "",
    HOME: home,
    USERPROFILE: home,
    LANG: "C.UTF-8",
    TZ: "UTC",
    ...extra,
  };
}

export function run(program: string, args: string[], home: string, options: RunOptions = {}): Outcome {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: options.cwd ?? home,
    env: environment(home, options.env),
    input: options.input,
    encoding: "utf8",
    maxBuffer: Infinity,
    timeout: 120_000,
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

export function start(program: string, args: string[], home: string, options: RunOptions = {}): Running {
  const child = spawn(program, args, { cwd: options.cwd ?? home, env: environment(home, options.env) });
  child.stdin.end(options.input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]).then(
    ([stdout, stderr]) => ({ status: child.exitCode, stdout, stderr }),
  );
  return { process: child, ended };
}

/** The output of a process that had to succeed. */
export function succeeded({ status, stdout, stderr }: Outcome): string {
  if (status !== 0) throw new Error(`Exited with ${status}\n${stderr}${stdout.slice(0, 2000)}`);
  return stdout;
}
