import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { expect, test } from "vitest";

const read = (path) => readFileSync(path, "utf8");
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => posix.join(folder, name.replaceAll("\\", "/")));

test("each part imports only from those above it in the architecture's table", () => {
  const parts = [...read("docs/architecture.md").matchAll(/^\| `src\/([\w-]+)/gm)].map((m) => m[1]);
  const rank = (path) => parts.indexOf(path.split("/")[1].replace(/\.[jt]s$/, ""));
  const inParts = filesIn("src", ".ts").filter((path) => !/^src\/(index|webgpu)\.ts$/.test(path));
  expect(inParts.filter((path) => rank(path) < 0)).toEqual([]);
  const imports = inParts.flatMap((path) =>
    [...read(path).matchAll(/from "(\.[^"]+)"/g)].map((m) => [path, posix.join(path, "..", m[1])]),
  );
  expect(imports.length).toBeGreaterThan(inParts.length);
  expect(imports.filter(([from, to]) => rank(to) < 0 || rank(to) > rank(from))).toEqual([]);
});

test("every link in the docs reaches a file, and its heading", () => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-");
  const headings = (path) => [...read(path).matchAll(/^#+ (.+)$/gm)].map((m) => slug(m[1]));
  const links = ["README.md", "fixtures/README.md", ...filesIn("docs", ".md")].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)].map(
      ([, file, heading]) => ({
        page,
        file: file ? join(dirname(page), file) : page,
        heading,
      }),
    ),
  );
  const broken = ({ file, heading }) =>
    !existsSync(file) || (heading && !headings(file).includes(heading));
  expect(links.length).toBeGreaterThan(0);
  expect(links.filter(broken)).toEqual([]);
});
