// What black-box tests are written with. A typical one:
//
//   test("approving empties the inbox", async (t) => {
//     const home = sampleHome("evolve");
//     const page = await openApp(t, home);
//     await page.type("gia");
//     await until("the fact", () => home.entries(`${EVOLVE}/MEMORY.md`).length === 5);
//   });
export { driveApp, launchApp, openApp, startDesktop } from "./app.ts";
export { binary, REPOSITORY, TESTED, type Profile } from "./binaries.ts";
export { run, start, succeeded, type Outcome } from "./command.ts";
export { Desktop } from "./desktop.ts";
export { withEvolveLock } from "./evolve-lock.ts";
export { generatedHome, type Size } from "./generate/home.ts";
export { Random } from "./generate/random.ts";
export { emptyHome, Home, sampleHome } from "./home.ts";
export * from "./layout.ts";
export { Key, Page } from "./page.ts";
export { emptyRemote } from "./remote.ts";
export { temporaryFolder } from "./temporary.ts";
export { until } from "./wait.ts";
export { writeAsEvolve } from "./writer.ts";
