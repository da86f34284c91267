// Usage: node report.mjs CELBLIT NPM_FOLDER CHROMIUM [SCREENSHOT]. Leaves changes pending, and reviews them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import zlib from "node:zlib";

const [celblit, packages, browserPath, screenshot] = process.argv.slice(2).map(name => path.resolve(name));
const { chromium } = createRequire(path.join(packages, "any.js"))("playwright-core");
const work = fs.mkdtempSync(path.join(os.tmpdir(), "celblit-"));
process.on("exit", () => fs.rmSync(work, { recursive: true }));
const save = (name, bytes) => fs.writeFileSync(path.join(work, name), bytes);

const big32 = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer).swap32();
const little32 = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);

/** An RGB PNG, or an animated one of a tick a frame. Each frame is a function from a row's number to its bytes. */
function png(width, height, frames) {
  const chunk = (name, ...parts) => {
    const body = Buffer.concat([Buffer.from(name), ...parts]);
    return Buffer.concat([big32(body.length - 4), body, big32(zlib.crc32(body))]);
  };
  const chunks = [chunk("IHDR", big32(width, height), Buffer.from([8, 2, 0, 0, 0]))];
  if (frames.length > 1) chunks.push(chunk("acTL", big32(frames.length, 0)));
  let sequence = 0;
  for (const [index, row] of frames.entries()) {
    const rows = Array.from({ length: height }, (_, y) => [Buffer.from([0]), row(y)]).flat();
    const data = zlib.deflateSync(Buffer.concat(rows), { level: 1 });
    if (frames.length > 1) chunks.push(chunk("fcTL", big32(sequence++, width, height, 0, 0, 1 << 16 | 60), Buffer.alloc(2)));
    chunks.push(index ? chunk("fdAT", big32(sequence++), data) : chunk("IDAT", data));
  }
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks, chunk("IEND")]);
}

/** A stereo WAV of a tone, which is louder from one tick on. */
function wav(ticks, louderFrom) {
  const level = at => (at >> 6 & 1 ? 1 : -1) * (at / 1600 + 1 >= louderFrom ? 9000 : 4000);
  const data = Buffer.from(Int16Array.from({ length: 1600 * ticks }, (_, at) => level(at)).buffer);
  const format = little32(16, 2 << 16 | 1, 48000, 4 * 48000, 16 << 16 | 4);
  const parts = ["RIFF", little32(36 + data.length), "WAVEfmt ", format, "data", little32(data.length), data];
  return Buffer.concat(parts.map(part => Buffer.from(part)));
}

// Ten seconds of a speckled landscape that scrolls. From tick 241 the new run is a pixel ahead.
const WORLD = 1300;
const ground = (x, y) => {
  const speck = Math.imul(Math.imul(x + WORLD * y, 0x9e3779b1) >>> 12, 0x85ebca6b) >>> 30;
  return y < 200 + 40 * Math.sin(x / 70) ? [90, 140 + (y >> 3), 230] : [40 + 20 * speck, 110 + 25 * speck, 50];
};
const world = Array.from({ length: 360 }, (_, y) => Buffer.from(Array.from({ length: WORLD }, (_, x) => ground(x, y)).flat()));
const scrolled = left => y => world[y].subarray(3 * left, 3 * (left + 640));
const scroll = slipsFrom => png(640, 360, Array.from({ length: 600 }, (_, at) => scrolled(at + 1 + (at + 1 >= slipsFrom))));
save("scroll.png", scroll(Infinity));
save("scroll.new.png", scroll(241));

const dot = (at, shade) => y => Buffer.alloc(3 * 64, 20).fill(shade, 3 * at, y === 9 ? 3 * at + 3 : 3 * at);
const walk = shade => png(64, 32, [1, 2, 3].map(at => dot(at, at === 2 ? shade : 255)));
const MARKUP = "<img src=x onerror=alert(1)>";
save("walk.png", walk(255));
save("walk.new.png", walk(128));
save("still.png", png(64, 32, [dot(5, 255)]));
save("still.new.png", png(64, 32, [dot(5, 128)]));
save(`${MARKUP}.new.png`, png(64, 32, [dot(5, 255)]));
save("damaged.new.png", "");
save("tune.wav", wav(180, Infinity));
save("tune.new.wav", wav(180, 100));
save("level.replay", "celblit replay 2\n2 state crc32 00010002\n");
save("level.replay.new", "celblit replay 2\n2 state crc32 00010003\n");

const file = path.join(work, "page.html");
execFileSync(celblit, ["golden", "report", "--dir", work, "--out", file], { stdio: "inherit" });
const megabytes = name => fs.statSync(path.join(work, name)).size / 1e6;
console.log(`two runs of ${megabytes("scroll.png").toFixed(0)} MB; a page of ${megabytes("page.html").toFixed(1)} MB`);
assert(megabytes("scroll.png") > 10 && megabytes("page.html") < 10);

const quiet = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync";
const chromiumSandbox = process.getuid?.() !== 0;
const browser = await chromium.launch({ executablePath: browserPath, args: quiet.split(" "), chromiumSandbox });
try {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  const faults = [];
  page.on("pageerror", error => faults.push(error.message));
  page.on("console", message => faults.push(message.text()));
  page.on("dialog", dialog => faults.push("a name was taken for a script") && dialog.dismiss());
  page.on("request", request => /^(data|file):/.test(request.url()) || faults.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await review(page);
  assert.deepEqual(faults, []);
  console.log("the page works");
} finally {
  await browser.close();
}

async function review(page) {
  const card = name => page.locator("section", { has: page.locator("h2", { hasText: name }) });
  const says = async (where, part) => assert((await where.innerText()).includes(part), `${part}: ${await where.innerText()}`);
  const choose = label => page.locator("label", { hasText: label }).click();
  const visible = name => card(name).locator("figure:visible figcaption").allInnerTexts();
  /** The first row of the hills, as the browser has decoded a picture. */
  const rowOf = image => image.evaluate(async image => {
    await image.decode();
    const context = new OffscreenCanvas(640, 360).getContext("2d");
    context.drawImage(image, 0, 0);
    return [...context.getImageData(0, 300, 640, 1).data].filter((_, at) => at % 4 < 3);
  });

  await says(page.locator("h1"), "7 pending goldens");
  await says(card(MARKUP), "a new golden of 64x32");
  await says(card("damaged"), "the file is empty");
  await says(card("level.replay"), "the game departs at tick 2");

  const run = card("scroll");
  await says(run, "Ticks that differ: 360 of 600 (241–600)");
  await says(run, "Too large to play here");
  const ticks = [];
  for (const later = run.getByText("Later"); ; await later.click()) {
    const tick = Number((await run.locator(".steps span").innerText()).match(/\d+/));
    await says(run, `on tick ${tick} of the animation`);
    assert.deepEqual(await rowOf(run.locator(".old img")), [...scrolled(tick)(300)]);
    assert.deepEqual(await rowOf(run.locator(".new img")), [...scrolled(tick + 1)(300)]);
    ticks.push(tick);
    if (await later.isDisabled()) break;
  }
  assert(ticks.length >= 4 && ticks[0] === 241 && ticks.at(-1) === 600, `${ticks}`);
  await run.locator(".strip").click({ position: { x: 5, y: 5 } });
  await says(run, "Tick 241 (1 of");
  await run.getByText("Later").click();
  if (screenshot) await page.screenshot({ path: screenshot, fullPage: true });

  const stage = card("still").locator(".old .stage");
  const scale = (await stage.boundingBox()).width / 64;
  await stage.hover({ position: { x: 5.5 * scale, y: 9.5 * scale } });
  await says(card("still").locator("output"), "(5, 9) #ffffff → #808080");
  await choose("16×");
  assert.equal((await stage.boundingBox()).width, 16 * 64);

  await choose("Slider");
  assert.deepEqual(await visible("scroll"), ["Old | New"]);
  assert.deepEqual(await rowOf(run.locator(".pair img").last()), [...scrolled(ticks[1] + 1)(300)]);
  await choose("Blink");
  for (const side of ["first", "last"]) await card("still").locator(".pair img")[side]().waitFor({ state: "hidden" });
  await choose("Play runs");
  assert.deepEqual(await visible("walk"), ["Old run", "New run"]);
  assert.deepEqual(await visible("scroll"), ["Old", "New", "Difference"]);

  await says(card("tune"), "Ticks that differ: 81 of 180 (100–180)");
  const seconds = await card("tune").locator("audio").evaluateAll(players => Promise.all(players.map(async player => {
    if (!player.readyState) await new Promise(resolve => player.onloadedmetadata = player.onerror = resolve);
    return player.duration;
  })));
  assert.deepEqual(seconds.slice(0, 2), [2, 2]);
}
