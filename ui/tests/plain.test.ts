import { expect, test } from "vitest";
import { plain, plainMarked } from "../src/words/plain";

test.each([
  ["## **Never** push to `main`", "Never push to main"],
  ["- See [the guide](guide.md) and [[deploy|deploys]]", "See the guide and deploys"],
  ["**Use `pnpm`**, *not* _npm_", "Use pnpm, not npm"],
  ["**Cut off in the mid…", "Cut off in the mid…"],
  ["> 第一行\n\n- **第二行**：好", "第一行 第二行：好"],
])("the markup of %j goes", (markdown, words) => expect(plain(markdown)).toBe(words));

test.each([
  "snake_case_name and __init__.py",
  "Match src/**/*.ts and *.md or *.txt",
  "2 * 3 * 4 is 2**3 * 3",
  "#77 is -5",
  "***",
])("%j has no markup", (text) => expect(plain(text)).toBe(text));

test("code keeps what looks like markup", () => expect(plain("Pass `**kwargs**`")).toBe("Pass **kwargs**"));

test("a search's result loses its markup, unless that would lose a match", () => {
  const marked = (text: string) => text.split("|").map((text, nth) => ({ text, hit: nth % 2 === 1 }));
  expect(plainMarked(marked("## **|Deploy|ing** on `main`"))).toEqual(marked("|Deploy|ing on main"));
  expect(plainMarked(marked("See [this](|deploy|.md)"))).toEqual(marked("See [this](|deploy|.md)"));
});
