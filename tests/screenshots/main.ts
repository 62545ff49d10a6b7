// Takes the manual's pictures from the demo. `scripts/screenshots` builds the app and runs this.
import assert from "node:assert/strict";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Desktop, driveApp, type Page, REPOSITORY } from "../support/index.ts";
import { goTo, moveTo, prefer, still } from "../window/steps.ts";

const WIDTH = 1120;
const HEIGHT = 660;

async function save(page: Page, name: string): Promise<void> {
  await still(page);
  assert.ok(!(await page.text()).includes(tmpdir()), `${name} would show a path of this machine`);
  const file = join(REPOSITORY, "docs/images", `${name}.png`);
  // WebDriver's own screenshot never answers while WebKit's compositor is off, so the display is asked.
  const window = await page.desktop.window();
  await page.desktop.run("import", "-window", window, "-strip", "+dither", "-colors", "255", `PNG8:${file}`);
  console.log(file);
}

const desktop = await Desktop.start();
try {
  const page = await driveApp(desktop, "demo");
  await page.text("[data-doubt]");
  await desktop.run("xdotool", "windowsize", await desktop.window(), `${WIDTH}`, `${HEIGHT}`);
  await page.waitUntil("return innerWidth === args[0]", WIDTH);
  await save(page, "overview");

  await goTo(page, "inbox");
  await moveTo(page, "Claim batch size");
  await save(page, "inbox");

  await goTo(page, "checkup");
  await moveTo(page, "Staging");
  await save(page, "checkup");
  await prefer(page, { language: "zh-CN" });
  await page.waitForText("核查");
  await save(page, "checkup.zh-CN");

  // Last, since the pointer stays over what it clicked.
  await prefer(page, { language: "en" });
  await page.waitForText("Checkup");
  await page.click("[data-place]", "shop");
  await page.text("[data-told]");
  await save(page, "project");
} finally {
  desktop.close();
}
