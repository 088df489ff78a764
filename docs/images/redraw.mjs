// Redraws the images in this folder by running the examples of the pages here, so the two cannot drift apart.
// To redraw the images of one page only, name it, such as guide/write-a-paper.md.
import { createCanvas, loadImage } from "@napi-rs/canvas";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Other pages show these large. The rest are halved, which keeps the package small. */
const FULL_SIZE = ["wolf-policies.png", "node-metrics.png"];

const folder = import.meta.dirname;
const pages = process.argv.length > 2 ? process.argv.slice(2) : ["figures.md", "guide/write-a-paper.md"];
const programs = pages.map((page) => {
  const text = readFileSync(join(folder, "..", page), "utf8");
  const program = Array.from(text.matchAll(/^```ts\n(.*?)^```/gms), ([, code]) => code).join("\n");
  return program.replaceAll('"examples/', '"../../examples/');
});
for (const input of programs) {
  execFileSync(process.execPath, ["--input-type=module"], { cwd: folder, input, stdio: ["pipe", 1, 2] });
}
rmSync(join(folder, "out"), { recursive: true, force: true });

for (const [, name] of programs.join().matchAll(/\.save\("([\w-]+\.png)"/g)) {
  if (FULL_SIZE.includes(name)) continue;
  const image = await loadImage(join(folder, name));
  const canvas = createCanvas(image.width / 2, image.height / 2);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  writeFileSync(join(folder, name), await canvas.encode("png"));
}
