import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "../support/index.ts";

/** The files under a folder of the repository whose names match, as one text. */
export function sources(folder: string, names: RegExp): string {
  return readdirSync(join(REPOSITORY, folder), { recursive: true, encoding: "utf8" })
    .flatMap((name) => (names.test(name) ? readFileSync(join(REPOSITORY, folder, name), "utf8") : []))
    .join("\n");
}

/** The first line of each message of a language, by id. The page is not given those of the command and the tray. */
export function messages(language: string, files = /^(?!commands|tray).*\.ftl$/): Map<string, string> {
  const found = sources(`locales/${language}`, files).matchAll(/^([\w-]+) = ?(.*)/gm);
  return new Map([...found].map(([, id = "", text = ""]) => [id, text]));
}
