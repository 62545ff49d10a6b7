// How often search has a question's answer among its first five results, by words alone and with the model.
// It asks as an agent does, through `recall`, which ranks as the window and the command do.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Agent } from "../mcp/client.ts";
import { EVOLVE, Home, joinEntries, REPOSITORY } from "../support/index.ts";
import { withModel } from "../support/model.ts";

const USAGE = `Usage: npx tsx tests/bench/answers.ts [OPTIONS], after scripts/bench has built the programs

  --locomo FILE    data/locomo10.json of snap-research/locomo, for its plain questions
  --debug          use the debug build, which ranks the same`;
const FIRST = 5;
/** LoCoMo's questions of this category have no answer. */
const UNANSWERABLE = 5;

interface Question {
  sort: string;
  text: string;
  /** Any one of these facts will do. */
  answers: string[];
}

/** What one home remembers, and what it is asked. */
interface Quiz {
  facts: string[];
  questions: Question[];
}

/** LoCoMo is by Maharana and others (2024). Each observation and each question cites the turns that it rests on. */
interface Conversation {
  observation: Record<string, Record<string, [fact: string, turns: string | string[]][]>>;
  qa: { question: string; evidence: string[]; category: number }[];
}

function lines(path: string): string[] {
  const text = readFileSync(join(REPOSITORY, "tests/data", path), "utf8");
  return text.split("\n").filter((line) => line && !line.startsWith("#"));
}

/** The facts that are asked for lie among those that test duplicates, many of which are on the same subjects. */
function ownQuiz(): Quiz {
  const pairs = readdirSync(join(REPOSITORY, "tests/data/duplicates")).flatMap((name) =>
    lines(`duplicates/${name}`),
  );
  const quiz: Quiz = { facts: pairs.flatMap((pair) => pair.split(/ [=≠] /, 1)), questions: [] };
  for (const line of lines("search/queries.tsv")) {
    const [fact = "", paraphrase = "", translation = ""] = line.split("\t");
    quiz.facts.push(fact);
    quiz.questions.push(
      { sort: "A paraphrase that shares few words", text: paraphrase, answers: [fact] },
      { sort: "A query in the other language", text: translation, answers: [fact] },
    );
  }
  return quiz;
}

/** Several turns are cited as a list, or in one string. */
function turnsIn(citation: string | string[]): string[] {
  return String(citation).match(/D\d+:\d+/g) ?? [];
}

function locomoQuiz({ observation, qa }: Conversation): Quiz {
  const observed = Object.values(observation).flatMap((session) => Object.values(session).flat());
  const questions = qa
    .filter(({ category }) => category !== UNANSWERABLE)
    .map(({ question, evidence }) => {
      const cited = observed.filter(([, turns]) =>
        turnsIn(turns).some((turn) => turnsIn(evidence).includes(turn)),
      );
      return { sort: "A plain question (LoCoMo)", text: question, answers: cited.map(([fact]) => fact) };
    });
  return {
    facts: observed.map(([fact]) => fact),
    questions: questions.filter(({ answers }) => answers.length > 0),
  };
}

async function answered(home: Home, questions: Question[]): Promise<Question[]> {
  const agent = await Agent.memtend(home);
  const found = [];
  for (const question of questions) {
    const results = (await agent.say("recall", { query: question.text })).split("\n");
    const first = results.filter((line) => line.startsWith("- [")).slice(0, FIRST);
    if (first.some((line) => question.answers.some((answer) => line.endsWith(`] ${answer.trim()}`))))
      found.push(question);
  }
  await agent.client.close();
  return found;
}

const { values: options } = parseArgs({
  options: { locomo: { type: "string" }, debug: { type: "boolean" }, help: { type: "boolean" } },
});
if (options.help) {
  console.log(USAGE);
  process.exit();
}
const locomo = options.locomo ? (JSON.parse(readFileSync(options.locomo, "utf8")) as Conversation[]) : [];

const asked: Question[] = [];
const byWords: Question[] = [];
const byMeaning: Question[] = [];
for (const { facts, questions } of [ownQuiz(), ...locomo.map(locomoQuiz)]) {
  const home = new Home(options.debug ? "debug" : "release");
  const distinct = [...new Set(facts)];
  console.error(`==> ${questions.length} questions about ${distinct.length} facts`);
  home.write(`${EVOLVE}/MEMORY.md`, joinEntries(distinct));
  asked.push(...questions);
  byWords.push(...(await answered(home, questions)));
  byMeaning.push(...(await answered(withModel(home), questions)));
}

console.log("| Answer in the first five | Queries | By words | With the model |\n| --- | --- | --- | --- |");
for (const sort of new Set(asked.map((question) => question.sort))) {
  const count = (questions: Question[]) => questions.filter((question) => question.sort === sort).length;
  const share = (questions: Question[]) => `${((100 * count(questions)) / count(asked)).toFixed(1)}%`;
  console.log(`| ${sort} | ${count(asked)} | ${share(byWords)} | ${share(byMeaning)} |`);
}
