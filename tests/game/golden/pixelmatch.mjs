// Usage: node pixelmatch.mjs CELBLIT NPM_FOLDER. Makes pairs of pictures, and gives them to both programs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";

const [celblit, packages] = process.argv.slice(2);
const require = createRequire(path.resolve(packages, "any.js"));
const { default: pixelmatch } = await import(require.resolve("pixelmatch"));
const { PNG } = require("pngjs");

let state = 1;
const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const below = limit => Math.floor(random() * limit);
const color = (most, translucent) => [below(most), below(most), below(most), translucent ? below(256) : 255];

function picture(width, height, pixel) {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) png.data.set(pixel(at % width, Math.floor(at / width)), 4 * at);
  return png;
}

/** The same discs and lines by two renderers, which smooth edges differently and may be a little out of line. */
function shapes(width, height, translucent, shift) {
  const paper = color(256, translucent);
  const things = Array.from({ length: 6 }, (_, index) => {
    const [cx, cy, size, angle] = [random() * width, random() * height, 2 + random() * 14, random() * Math.PI];
    const disc = (x, y) => Math.hypot(x - cx, y - cy) < size;
    const line = (x, y) => Math.abs((x - cx) * Math.sin(angle) - (y - cy) * Math.cos(angle)) < size / 5;
    return { covers: index % 2 ? disc : line, ink: color(256, translucent) };
  });
  const render = (samples, offset) => picture(width, height, (x, y) => {
    const sum = [0, 0, 0, 0];
    for (let sample = 0; sample < samples ** 2; sample++) {
      const at = [x + offset + (sample % samples + 0.5) / samples, y + (Math.floor(sample / samples) + 0.5) / samples];
      (things.find(thing => thing.covers(...at))?.ink ?? paper).forEach((value, channel) => sum[channel] += value);
    }
    return sum.map(total => Math.round(total / samples ** 2));
  });
  return [render(4, 0), render(1 + below(3), shift)];
}

/** Colours that differ by about a threshold. Dark ones are where the formulas are the most delicate. */
function nudged(width, height, most, translucent) {
  const old = picture(width, height, () => color(most, translucent));
  const nudge = (value, channel) => channel < 3 || translucent ? Math.min(Math.max(value + below(61) - 30, 0), 255) : 255;
  return [old, picture(width, height, (x, y) => old.data.subarray(4 * (y * width + x)).subarray(0, 4).map(nudge))];
}

/** Few colours, so that neighbours are often equal and equally steep. Some of them cannot be seen. */
function blotches(width, height) {
  const palette = [color(256), color(256), color(256, true), [255, 255, 255, below(256)], [below(256), 0, 0, 0]];
  const old = picture(width, height, (x, y) => palette[random() < 0.3 ? below(5) : (x >> 2 ^ y >> 2) % 5]);
  const kept = (x, y) => old.data.subarray(4 * (y * width + x)).subarray(0, 4);
  return [old, picture(width, height, (x, y) => random() < 0.2 ? palette[below(5)] : kept(x, y))];
}

const pairs = Array.from({ length: 240 }, (_, index) => {
  const [width, height] = index % 10 ? [16 + below(48), 16 + below(48)] : [1 + below(3), 1 + below(20)];
  const translucent = random() < 0.4;
  if (index % 4 === 2) return nudged(width, height, random() < 0.5 ? 40 : 256, translucent);
  if (index % 4 === 3) return blotches(width, height);
  return shapes(width, height, translucent, index % 4 * random() * 1.5);
});

const work = fs.mkdtempSync(path.join(os.tmpdir(), "celblit-"));
process.on("exit", () => fs.rmSync(work, { recursive: true }));
const folders = ["old", "new"].map((name, side) => {
  fs.mkdirSync(path.join(work, name));
  pairs.forEach((pair, index) => fs.writeFileSync(path.join(work, name, `${index}.png`), PNG.sync.write(pair[side])));
  return path.join(work, name);
});

for (const threshold of [undefined, 0, 0.02, 0.3]) {
  const flags = ["--json", "--ignore-antialiasing", ...threshold === undefined ? [] : ["--threshold", `${threshold}`]];
  const { files } = JSON.parse(spawnSync(celblit, ["diff", ...folders, ...flags]).stdout);
  assert.equal(files.length, pairs.length);
  let [counted, edges] = [0, 0];
  for (const { name, pixels } of files) {
    const [old, changed] = pairs[parseInt(name)];
    const count = includeAA => pixelmatch(old.data, changed.data, null, old.width, old.height, { threshold, includeAA });
    assert.equal(pixels, count(false), `pair ${name} at the threshold ${threshold}`);
    counted += pixels;
    edges += count(true) - pixels;
  }
  assert(counted > 0 && edges > 0);
  console.log(`threshold ${threshold ?? "unset"}: ${files.length} pairs agree; ${counted} pixels count, ${edges} are edges`);
}
