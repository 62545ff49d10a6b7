// Transcripts in Claude Code's format.
import { randomUUID } from "node:crypto";
import type { Home } from "../home.ts";
import type { Prose } from "./prose.ts";
import { times } from "./random.ts";

const SECOND_MS = 1000;
const USAGE = { input_tokens: 4, cache_read_input_tokens: 18_240, output_tokens: 96 };

/** One conversation in a project, which is written to the disk on `flush`. */
export class Transcript {
  readonly id = randomUUID();
  readonly folder: string;
  #lines: string[] = [];
  #parent: string | null = null;
  #isOnDisk = false;

  constructor(
    private readonly home: Home,
    private readonly project: string,
    private time = Date.now(),
  ) {
    this.folder = home.path(`.claude/projects/${project.replace(/[^a-zA-Z0-9]/g, "-")}`);
  }

  get path(): string {
    return `${this.folder}/${this.id}.jsonl`;
  }

  ask(text: string): this {
    return this.#record("user", { message: { role: "user", content: text } });
  }

  answer(text: string, ...calls: object[]): this {
    const content = [{ type: "text", text }, ...calls];
    const stop_reason = calls.length > 0 ? "tool_use" : "end_turn";
    const message = { id: `msg_${randomUUID()}`, role: "assistant", content, stop_reason, usage: USAGE };
    return this.#record("assistant", { message });
  }

  /** A tool's output is recorded twice: for the model, and in `result` for the program. */
  use(text: string, name: string, input: object, output: string, result: object): this {
    const id = `toolu_${randomUUID()}`;
    this.answer(text, { type: "tool_use", id, name, input });
    const content = [{ type: "tool_result", tool_use_id: id, content: output }];
    return this.#record("user", { message: { role: "user", content }, toolUseResult: result });
  }

  /** Writes a new note, both on the disk and in the transcript. */
  save(name: string, body: string): this {
    const file_path = `${this.folder}/memory/${name}.md`;
    const content = `---\nname: ${name}\ndescription: About ${name}\ntype: project\n---\n\n${body}\n`;
    this.home.write(file_path, content);
    return this.use("I will note that.", "Write", { file_path, content }, "Done", {
      type: "create",
      content,
    });
  }

  read(name: string): this {
    const file_path = `${this.folder}/memory/${name}.md`;
    return this.use("Let me look.", "Read", { file_path }, this.home.read(file_path), {});
  }

  flush(): this {
    const text = this.#lines.splice(0).join("");
    if (this.#isOnDisk) this.home.append(this.path, text);
    else this.home.write(this.path, text);
    this.#isOnDisk = true;
    return this;
  }

  #record(type: string, fields: object): this {
    const [parentUuid, uuid] = [this.#parent, randomUUID()];
    const timestamp = new Date((this.time += SECOND_MS)).toISOString();
    const place = { cwd: this.project, sessionId: this.id, version: "2.1.310", gitBranch: "main" };
    const record = { parentUuid, isSidechain: false, type, ...fields, uuid, timestamp, ...place };
    this.#lines.push(`${JSON.stringify(record)}\n`);
    this.#parent = uuid;
    return this;
  }
}

const PROJECTS = 12;
const TOOLS_A_TURN = 3;

/** A turn has five messages and some 17 kB, of which a tenth was said. One conversation in five saves a note. */
export function writeConversations(home: Home, prose: Prose, count: number, turns: number): void {
  const { random } = prose;
  // Making up every tool's output would take minutes.
  const outputs = times(500, () => times(random.between(2, 24), () => prose.line(8, 36)).join("\n"));
  for (let nth = 0; nth < count; nth++) {
    const transcript = new Transcript(
      home,
      home.path(`work/project${nth % PROJECTS}`),
      Date.parse(prose.date()),
    );
    for (let turn = 0; turn < turns; turn++) {
      transcript.ask(prose.paragraph());
      for (let call = 0; call < TOOLS_A_TURN; call++) {
        const stdout = random.pick(outputs);
        transcript.use(prose.line(5, 15), "Bash", { command: `make ${prose.slug()}` }, stdout, { stdout });
      }
      if (turn === 0 && nth % 5 === 0) {
        const name = prose.slug();
        transcript.save(name, prose.paragraph()).read(name);
      }
      transcript.answer(times(3, () => prose.paragraph()).join("\n\n"));
    }
    transcript.flush();
  }
}
