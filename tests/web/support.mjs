// What the tests share. `.ci/parts/web` builds the games, and sets the variables that are read here.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

export const { GAME, CELBLIT, DESKTOP, NODE_MODULES, CHROMIUM, FIREFOX } = process.env;
const require = createRequire(join(NODE_MODULES, "."));
const puppeteer = require("puppeteer-core");
const { PNG } = require("pngjs");

export const scratch = mkdtempSync(join(tmpdir(), "celblit-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const decodePng = (bytes) => PNG.sync.read(Buffer.from(bytes));

/** Runs a game's desktop build with no window, and fails if that does. */
export function onDesktop(program, ...flags) {
  const run = spawnSync(join(DESKTOP, program), ["--headless", ...flags], { cwd: GAME, encoding: "utf8" });
  assert.equal(run.status, 0, run.stderr);
}

export function desktopScreenshot(program, ...flags) {
  const path = join(scratch, "desktop.png");
  onDesktop(program, ...flags, "--screenshot", path);
  return decodePng(readFileSync(path));
}

export function assertSamePicture(actual, expected) {
  assert.deepEqual([actual.width, actual.height], [expected.width, expected.height]);
  assert.ok(actual.data.equals(expected.data), "the pictures differ");
}

/** Gives the first result of `look` that is true. */
export async function until(what, look) {
  for (const start = Date.now(); Date.now() - start < 45_000; await sleep(50)) {
    const result = await look();
    if (result) return result;
  }
  assert.fail(`gave up waiting for ${what}`);
}

/** Starts a sound server that plays into nothing, as Firefox runs no sound without a device. */
async function startSoundServer() {
  const home = mkdtempSync(join(scratch, "pulse-"));
  const socket = join(home, "socket");
  const modules = ["module-null-sink norewinds=1", `module-native-protocol-unix auth-anonymous=1 socket=${socket}`];
  const flags = ["-n", "--exit-idle-time=-1", ...modules.map((module) => `--load=${module}`)];
  const env = { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home };
  const server = spawn("pulseaudio", flags, { env, stdio: "ignore" });
  await until("the sound server", () => existsSync(socket));
  process.env.PULSE_SERVER = `unix:${socket}`;
  return server;
}

function launch(name, downloads) {
  const patience = { timeout: 180_000, protocolTimeout: 180_000 };
  if (name === "Firefox") {
    const extraPrefsFirefox = {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
    };
    return puppeteer.launch({ browser: "firefox", executablePath: FIREFOX, extraPrefsFirefox, ...patience });
  }
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  // Chromium does not start as root with its sandbox.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  const downloadBehavior = { policy: "allow", downloadPath: downloads };
  return puppeteer.launch({ executablePath: CHROMIUM, args, downloadBehavior, ...patience });
}

/** A game on its page. */
class Game {
  /** The exceptions that the page's script let escape, and the addresses that it asked for. */
  errors = [];
  requests = [];

  constructor(page, downloads) {
    Object.assign(this, { page, frame: page, downloads });
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("request", (request) => this.requests.push(request.url()));
  }

  state = () => this.frame.evaluate(() => document.documentElement?.dataset.state);
  text = (id = "text") => this.frame.$eval(`#${id}`, (element) => (element.hidden ? "" : element.textContent));
  started = () => until("the game to start", async () => ![undefined, "loading"].includes(await this.state()));

  /** Waits for the end, and gives "ended" or "failed". */
  async end() {
    await until("the game to end", async () => (await this.state()) !== "running");
    return this.state();
  }

  /** The probe tells how it is doing in its title. */
  async status() {
    const [, tick, presses] = (await this.frame.title()).match(/^tick (\d+) presses (\d+)$/) ?? [0, 0, 0];
    return { tick: Number(tick), presses: Number(presses) };
  }

  async ticksPass(count = 4) {
    const { tick } = await this.status();
    await until("ticks to pass", async () => (await this.status()).tick >= tick + count);
  }

  /** Runs `count` frames of a page that was opened with `manualFrames`. */
  runFrames = (count, milliseconds) => this.frame.evaluate((...them) => runFrames(...them), count, milliseconds);

  async canvas() {
    const address = await this.frame.$eval("canvas", (canvas) => canvas.toDataURL());
    return decodePng(Buffer.from(address.split(",")[1], "base64"));
  }

  /** The path of the file that `action` has the browser download. */
  async download(action) {
    await action();
    const name = await until("a download", () => {
      // Until a download is whole, it has another name or is empty.
      const [name, other] = readdirSync(this.downloads);
      return !other && /\.(replay|png)$/.test(name) && statSync(join(this.downloads, name)).size > 0 && name;
    });
    renameSync(join(this.downloads, name), join(scratch, name));
    return join(scratch, name);
  }

  recording = () => this.download(() => this.frame.$eval("#recording", (button) => button.click()));

  /** The input that the probe has had, as the lines of its recording without their ticks. */
  async input() {
    await this.ticksPass();
    const lines = readFileSync(await this.recording(), "utf8").matchAll(/^\d+ (?!frame|state|end|focus)(.*)$/gm);
    return [...lines].map(([, action]) => action);
  }
}

/** For a page: frames come only from `runFrames`, at the times that it says. */
export function manualFrames() {
  let [waiting, now] = [[], 1000];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.frameTime = () => now;
  window.runFrames = (count, milliseconds) => {
    for (let frame = 0; frame < count; frame++) {
      now += milliseconds;
      waiting.splice(0).forEach((callback) => callback(now));
    }
  };
}

/** Declares `tests` for each browser. They are given its name, and a function that opens a game. */
export function inEachBrowser(tests) {
  for (const name of process.env.BROWSERS?.split(",") ?? ["Chromium", "Firefox"]) {
    describe(name, () => {
      const downloads = mkdtempSync(join(scratch, "downloads-"));
      const games = [];
      let browser, soundServer;
      before(async () => {
        soundServer = await startSoundServer();
        browser = await launch(name, downloads);
      });
      after(async () => {
        soundServer?.kill();
        await browser?.close();
      });
      afterEach(async () => {
        const errors = games.flatMap((game) => game.errors);
        for (const game of games.splice(0)) await game.page.close();
        assert.deepEqual(errors, []);
      });

      /** `address` is a file of `pages` with any flags, or a whole URL. `scripts` run in the page before its own. */
      async function open(address, { scripts = [], viewport, framed = false } = {}) {
        const game = new Game(await browser.newPage(), downloads);
        games.push(game);
        if (viewport) await game.page.setViewport(viewport);
        for (const script of scripts) await game.page.evaluateOnNewDocument(script);
        await game.page.goto(new URL(address, pathToFileURL(join(GAME, "pages/"))).href, { timeout: 90_000 });
        if (framed) game.frame = await until("the frame", () => game.page.mainFrame().childFrames()[0]);
        await game.started();
        return game;
      }
      tests(name, open);
    });
  }
}
