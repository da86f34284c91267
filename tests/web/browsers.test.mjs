// The pages, in real browsers. All is in one file so that each browser starts once.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { it } from "node:test";
import * as support from "./support.mjs";

const { GAME, assertSamePicture, decodePng, desktopScreenshot, manualFrames, onDesktop, scratch, until } = support;

support.inEachBrowser((browser, open) => {
  pictureTests(browser, open);
  inputTests(browser, open);
  soundTests(open);
  storageTests(open);
  failureTests(open);
});

/** Serves `body` on this computer until the test ends, and gives its port. */
async function serve(test, body) {
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(body));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  test.after(() => (server.close(), server.closeAllConnections()));
  return server.address().port;
}

const probePage = () => readFileSync(join(GAME, "pages/probe.html"));

function pictureTests(browser, open) {
  it("plays the README's program as it is, and asks the network for nothing", async () => {
    const game = await open("readme.html?ticks=20&utm_source=elsewhere");
    assert.equal(await game.end(), "ended", await game.text());
    assertSamePicture(await game.canvas(), desktopScreenshot("readme", "--ticks", "20"));
    assert.deepEqual(game.requests.filter((url) => !/^data:|readme\.html/.test(url)), []);
  });

  it("leaves the tick that the address names on the canvas", async () => {
    for (const [page, program] of [["walker", "examples/walker"], ["probe", "probe"]]) {
      const game = await open(`${page}.html?seed=7&ticks=120`);
      assert.equal(await game.end(), "ended", await game.text());
      assertSamePicture(await game.canvas(), desktopScreenshot(program, "--seed", "7", "--ticks", "120"));
    }
  });

  for (const replay of readdirSync(join(GAME, "replays"))) {
    it(`plays ${replay} to its last checksum`, async () => {
      const game = await open(`${replay.replace(".replay", ".html")}?replay=replays/${replay}&headless&verify`);
      assert.equal(await game.end(), "ended", await game.text());
      const lastChecksum = (path) => readFileSync(path, "utf8").match(/^\d+ frame crc32 \w+/gm).at(-1);
      const last = lastChecksum(join(GAME, "replays", replay));
      assert.ok(readFileSync(await game.recording(), "utf8").includes(last), `${last} was not reached`);
    });
  }

  it("says so when a replay departs", async () => {
    const game = await open("walker.html?replay=effects.replay&headless&verify");
    assert.equal(await game.end(), "failed");
    assert.match(await game.text(), /effects\.replay: .*if the game is right/);
  });

  it("shows the picture at a whole scale in the display's own pixels", async (test) => {
    const inner = `http://127.0.0.1:${await serve(test, probePage())}/?seed=1&ticks=1`;
    for (const [width, height, zoom] of [[333, 222, 1], [505, 375, 1.25], [453, 303, 1.5], [567, 315, 2.625]]) {
      // A frame's zoom sets its density as a display does. The density that a driver can set is laid out in CSS pixels.
      const style = `position: fixed; inset: 0; width: 100%; height: 100%; border: 0; zoom: ${zoom}`;
      const outer = await serve(test, `<!doctype html><iframe src="${inner}" style="${style}"></iframe>`);
      const game = await open(`http://127.0.0.1:${outer}/`, { viewport: { width, height }, framed: true });
      await game.end();
      assert.ok(Math.abs((await game.frame.evaluate(() => devicePixelRatio)) - zoom) < 0.02);
      const [picture, shown] = [await game.canvas(), decodePng(await game.page.screenshot())];
      assert.deepEqual([shown.width, shown.height], [width, height]);
      const scale = Math.floor(Math.min(shown.width / 80, shown.height / 45));
      const [left, top] = [(shown.width - 80 * scale) >> 1, (shown.height - 45 * scale) >> 1];
      for (let index = 0; index < shown.width * shown.height; index++) {
        const [x, y] = [(index % shown.width) - left, Math.floor(index / shown.width) - top];
        const [column, row] = [Math.floor(x / scale), Math.floor(y / scale)];
        const isInside = column >= 0 && column < 80 && row >= 0 && row < 45;
        const expected = isInside ? picture.data.readUInt32BE(4 * (row * 80 + column)) : 0x000000ff;
        if (shown.data.readUInt32BE(4 * index) !== expected) assert.fail(`${x},${y} at density ${zoom}`);
      }
    }
  });

  it("fills the page if the game asks, and shrinks to one that is too small", async () => {
    const size = (game) => game.page.$eval("canvas", (canvas) => [canvas.clientWidth, canvas.clientHeight]);
    const [filled, small] = [{ width: 368, height: 300 }, { width: 320, height: 300 }];
    for (const [address, viewport, expected] of [["probe.html?fill&", filled, 207], ["walker.html?", small, 180]]) {
      const game = await open(`${address}ticks=1`, { viewport });
      await game.end();
      assert.deepEqual(await size(game), [viewport.width, expected]);
    }
  });

  it("runs 60 ticks a second at any refresh rate, and does not make up for being hidden", async () => {
    const game = await open("probe.html", { scripts: [manualFrames] });
    const ticksIn = async (frames, milliseconds) => {
      const before = (await game.status()).tick;
      await game.runFrames(frames, milliseconds);
      return (await game.status()).tick - before;
    };
    await ticksIn(1, 0);
    for (const rate of [24, 30, 50, 60, 75, 120, 144, 165, 240]) {
      const ticks = await ticksIn(5 * rate, 1000 / rate);
      assert.ok(Math.abs(ticks - 300) <= 1, `${ticks} ticks in 5 s at ${rate} Hz`);
    }
    assert.equal(await ticksIn(1, 60_000), 1);
    assert.equal(await ticksIn(60, 1000 / 60), 60);
  });

  it("goes to full screen from its button, and from the flag at the first key", async () => {
    const isFull = (game) => game.page.evaluate(() => Boolean(document.fullscreenElement));
    const game = await open("probe.html");
    // The button shows for a moment after the pointer moves, and a busy machine may miss that.
    await until("full screen", async () => {
      await game.page.mouse.move(50, 50);
      await game.page.click("#fullscreen").then(() => game.ticksPass(60));
      return isFull(game);
    });
    await game.page.evaluate(() => document.exitFullscreen());

    const flagged = await open("probe.html?fullscreen");
    await flagged.page.keyboard.press("KeyX");
    await until("full screen", () => isFull(flagged));
    await flagged.page.evaluate(() => document.exitFullscreen());
  });

  it("downloads a screenshot on the game's key", async () => {
    const game = await open("probe.html");
    await game.ticksPass();
    const path = await game.download(() => game.page.keyboard.press("F12"));
    assertSamePicture(decodePng(readFileSync(path)), await game.canvas());
  });

  if (browser !== "Chromium") return;
  it("tells how long a frame of the walker takes", async (test) => {
    const game = await open("walker.html?replay=walker.replay&ticks=600");
    const session = await game.page.createCDPSession();
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const frames = await game.page.evaluate(async () => {
      let count = 0;
      for (; document.documentElement.dataset.state === "running"; count++) await new Promise(requestAnimationFrame);
      return count;
    });
    assert.equal(await game.state(), "ended");
    const { value } = (await session.send("Performance.getMetrics")).metrics.find((m) => m.name === "ScriptDuration");
    test.diagnostic(`${((value * 1000) / frames).toFixed(2)} ms of script a frame, in CPU time, over ${frames} frames`);
  });
}

function inputTests(browser, open) {
  it("hears keys by their place and text by what it is, and the desktop replays the recording", async () => {
    const game = await open("probe.html");
    const { keyboard } = game.page;
    await keyboard.down("ArrowRight");
    await game.ticksPass(70);
    await keyboard.up("ArrowRight");
    for (const key of [" ", "'", "\\", "ShiftLeft", "Tab", "F3"]) {
      await keyboard.press(key);
      await game.ticksPass(2);
    }
    // This is what a French keyboard sends. No driver can change the layout.
    await game.page.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { code: "Digit2", key: "é" })));
    const tap = (name, text) => [`down ${name}`, ...(text ? [`text "${text}"`] : []), `up ${name}`];
    assert.deepEqual(await game.input(), [
      ...[tap("Right"), tap("Space", " "), tap("Apostrophe", "'"), tap("Backslash", "\\\\")].flat(),
      ...[tap("LeftShift"), tap("Tab"), tap("F3"), "down Digit2", 'text "\\u{e9}"'].flat(),
    ]);
    const recording = await game.recording();
    assert.match(readFileSync(recording, "utf8"), /^60 state crc32 [^]*^(\d+) frame crc32 \w+\n[^]*^\1 end\n$/m);
    onDesktop("probe", "--replay", recording, "--verify");
  });

  it("has a name for every key of the library", async () => {
    const list = readFileSync(new URL("../../src/game/button.rs", import.meta.url), "utf8").match(/^keys! \{([^}]*)/m);
    const sides = (...keys) => keys.flatMap((key) => [`${key}Left`, `${key}Right`]);
    const codes = [
      ..."ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Tab Backspace Delete Insert Home End PageUp".split(" "),
      ..."PageDown Quote Backquote Backslash Comma Equal Minus Period Semicolon Slash CapsLock NumLock".split(" "),
      ..."ScrollLock Pause ContextMenu AudioVolumeUp".split(" "),
      ..."Decimal Divide Multiply Subtract Add Enter 0 1 2 3 4 5 6 7 8 9".split(" ").map((key) => `Numpad${key}`),
      ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`),
      ...[..."0123456789"].map((digit) => `Digit${digit}`),
      ...Array.from({ length: 11 }, (_, index) => `F${index + 1}`),
      ...sides("Shift", "Control", "Alt", "Meta", "Bracket"),
    ];
    const game = await open("probe.html");
    await game.page.evaluate((all) => all.forEach((code) => dispatchEvent(new KeyboardEvent("keydown", { code }))), codes);
    // These two end the probe and take its screenshot, in other tests.
    const names = list[1].trim().split(/\s+/).filter((name) => !["Escape", "F12"].includes(name));
    assert.deepEqual((await game.input()).sort(), names.map((name) => `down ${name}`).sort());
  });

  it("plays in another site's frame that forbids storage, and does not scroll that page", async (test) => {
    const inner = `http://localhost:${await serve(test, probePage())}/?v=123`;
    const frame = `<iframe sandbox="allow-scripts" src="${inner}" width=640 height=360></iframe>`;
    const outer = await serve(test, `<!doctype html><body style="height: 5000px">${frame}`);
    const game = await open(`http://127.0.0.1:${outer}/`, { framed: true });
    await game.ticksPass();
    await game.page.mouse.click(300, 200);
    for (const key of [" ", "ArrowDown", "PageDown", "End", " "]) await game.page.keyboard.press(key);
    await until("both presses", async () => (await game.status()).presses === 2);
    await game.ticksPass(20);
    assert.equal(await game.page.evaluate(() => scrollY), 0);
    assert.match(await game.text("note"), /refuses to keep the game's saved data/);
  });

  it("hears the mouse in the picture's pixels", async () => {
    // The scale is 5, between bars that are 20 pixels wide.
    const game = await open("probe.html", { viewport: { width: 440, height: 225 } });
    const { mouse } = game.page;
    const steps = [
      () => mouse.move(20, 224),
      () => mouse.move(124, 105),
      () => mouse.down(),
      () => mouse.down({ button: "right" }),
      () => mouse.up(),
      () => mouse.up({ button: "right" }),
      () => mouse.wheel({ deltaY: 120 }),
      () => mouse.move(19, 100),
    ];
    for (const step of steps) await step().then(() => game.ticksPass(2));
    const input = await game.input();
    assert.match(input.splice(6, 1)[0], /^wheel 0 [1-3]$/);
    const buttons = ["down MouseLeft", "down MouseRight", "up MouseLeft", "up MouseRight"];
    assert.deepEqual(input, ["mouse 0 44", "mouse 20 21", ...buttons, "mouse outside"]);
  });

  it("gives each gamepad a place that it keeps", async () => {
    // No driver can plug a pad in, so the browser's list of them is replaced.
    const fakePads = () => {
      const buttons = () => Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
      window.newPad = (index) => ({ index, connected: true, axes: [0.03, 0, 0, 0], buttons: buttons() });
      window.pads = [];
      navigator.getGamepads = () => window.pads;
    };
    const game = await open("probe.html", { scripts: [fakePads] });
    const steps = [
      () => (window.pads = [null, newPad(1), newPad(2)]),
      () => (pads[1].buttons[0].pressed = pads[2].buttons[14].pressed = true),
      () => ((pads[2].axes[3] = -1), (pads[2].buttons[7].value = 0.5)),
      () => (pads[1] = null),
      () => (pads[0] = newPad(0)),
    ];
    for (const step of steps) await game.page.evaluate(step).then(() => game.ticksPass(2));
    assert.deepEqual(await game.input(), [
      ...["pad 1 plugged", "pad 2 plugged", "pad 1 down PadSouth", "pad 2 down PadLeft"],
      ...["pad 2 right trigger 500", "pad 2 right stick 0 -1000", "pad 1 unplugged", "pad 1 plugged"],
    ]);
  });

  it("offers another game when the game quits", async () => {
    const game = await open("probe.html");
    await game.page.keyboard.press("Escape");
    assert.equal(await game.end(), "ended");
    await Promise.all([game.page.waitForNavigation(), game.page.click("#restart")]);
    await game.started();
    assert.equal(await game.state(), "running");
  });

  // Only Chromium can be made to act as a phone.
  if (browser !== "Chromium") return;
  it("takes a touch for the mouse, and shows the pad on a phone", async () => {
    assert.ok(await (await open("probe.html")).page.$eval("#pad", (pad) => pad.hidden));
    const viewport = { width: 800, height: 450, isMobile: true, hasTouch: true };
    const game = await open("probe.html", { viewport });
    const { touchscreen } = game.page;
    const middleOf = async (selector) => {
      const { x, y, width, height } = await (await game.page.$(selector)).boundingBox();
      return [x + width / 2, y + height / 2];
    };
    await touchscreen.tap(405, 105);
    await game.ticksPass();
    const [x, y] = await middleOf("#arrows");
    const thumb = await touchscreen.touchStart(x + 50, y);
    const other = await touchscreen.touchStart(...(await middleOf("#pad-buttons > :first-child")));
    await thumb.move(x + 40, y - 40).then(() => game.ticksPass());
    await other.move(...(await middleOf("#pad-buttons > :last-child"))).then(() => game.ticksPass());
    await other.end().then(() => thumb.end());
    assert.deepEqual(await game.input(), [
      ...["mouse 40 10", "down MouseLeft", "up MouseLeft", "down Right", "down Space", "down Up"],
      ...["up Space", "down PadEast", "up PadEast", "up Right", "up Up"],
    ]);
    assert.equal(await game.text("pad-buttons"), "<b>A</b>B");
  });
}

function soundTests(open) {
  it("plays the desktop's mix, sample for sample", async () => {
    // The browser renders what the page queues into memory, by the clock of the frames.
    const renderToMemory = () => {
      window.AudioContext = function ({ sampleRate }) {
        const [context, start] = [new OfflineAudioContext(2, 2 * sampleRate, sampleRate), frameTime()];
        const currentTime = { get: () => (frameTime() - start) / 1000 };
        return (window.context = Object.defineProperties(context, { state: { value: "running" }, currentTime }));
      };
    };
    const game = await open("probe.html?replay=noise.replay&ticks=90", { scripts: [manualFrames, renderToMemory] });
    await game.runFrames(100, 1000 / 60);
    const heard = await game.page.evaluate(async () => {
      const buffer = await context.startRendering();
      const channels = [buffer.getChannelData(0), buffer.getChannelData(1)];
      return Array.from({ length: 2 * buffer.length }, (_, index) => channels[index % 2][index >> 1] * 32768);
    });
    const path = join(scratch, "mix.wav");
    onDesktop("probe", "--replay", "art/noise.replay", "--capture", path);
    const wav = readFileSync(path);
    const mixed = [...new Int16Array(Uint8Array.from(wav.subarray(wav.indexOf("data") + 8)).buffer)];
    const trimmed = (samples) => samples.slice(samples.findIndex(Boolean), samples.findLastIndex(Boolean) + 1);
    const [actual, expected] = [trimmed(heard), trimmed(mixed)];
    assert.ok(expected.length > 60_000);
    assert.equal(actual.length, expected.length);
    const wrong = expected.findIndex((sample, index) => sample !== actual[index]);
    assert.equal(wrong, -1, `sample ${wrong} is ${actual[wrong]} and not ${expected[wrong]}`);
  });

  it("sounds from the first key", async () => {
    const listen = () => {
      const { connect } = AudioNode.prototype;
      AudioNode.prototype.connect = function (destination) {
        connect.call(this, (window.analyser ??= new AnalyserNode(this.context, { fftSize: 32768 })));
        return connect.call(this, destination);
      };
    };
    const game = await open("probe.html", { scripts: [listen] });
    await game.page.keyboard.press(" ");
    const isLoud = () => {
      const samples = new Float32Array(32768);
      window.analyser?.getFloatTimeDomainData(samples);
      return samples.some((sample) => sample > 0.1);
    };
    await until("sound", () => game.page.evaluate(isLoud));
  });
}

function storageTests(open) {
  it("keeps a save over a reload, with what the game saves as it closes, and a replay leaves it alone", async (test) => {
    const site = `http://127.0.0.1:${await serve(test, probePage())}/`;
    const game = await open(site);
    for (let count = 0; count < 3; count++) await game.page.keyboard.press(" ");
    await until("the presses", async () => (await game.status()).presses === 3);
    await game.page.reload();
    await game.started();
    await game.ticksPass();
    assert.equal((await game.status()).presses, 3);
    assert.match(readFileSync(await game.recording(), "utf8"), /^saved "closed" "\\u\{e9\}\\u\{0\}\\n"$/m);

    const replayed = await open(`${site}?replay=noise.replay&ticks=30`);
    await replayed.end();
    assert.equal((await replayed.status()).presses, 2);
    assert.equal(await replayed.page.evaluate(() => localStorage["celblit/probe/presses"]), "3");
  });

  it("tries a save again that failed", async (test) => {
    const failOnce = () => {
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = () => {
        Storage.prototype.setItem = setItem;
        throw new DOMException("full", "QuotaExceededError");
      };
    };
    const game = await open(`http://127.0.0.1:${await serve(test, probePage())}/`, { scripts: [failOnce] });
    await game.page.keyboard.press(" ");
    await until("the save", () => game.page.evaluate(() => localStorage["celblit/probe/presses"] === "1"));
  });
}

function failureTests(open) {
  it("shows a panic as text, and still gives the recording", async () => {
    const game = await open("probe.html?panic-on=5");
    assert.equal(await game.end(), "failed");
    assert.match(await game.text(), /panicked at .*probe\.rs:\d+:\d+:\n<i>as asked<\/i>/);
    assert.match(readFileSync(await game.recording(), "utf8"), /^flags "--panic-on 5"$[^]*^5 end$/m);
  });

  it("shows what goes wrong before the game is made", async () => {
    const cases = [
      ["panic-on=0", /panicked at [^]*too early/],
      ["load=<b>.png", /^Error: <b>\.png: no such file is in this page; .*--assets.*"art\/hero\.png"/],
      ["load=lost.png&exit", /^Error: lost\.png: no such file/],
      ["seed=many", /--seed N: "many" will not do/],
      ["capture=run.gif", /run\.gif: cannot be written: a browser has no disk/],
    ];
    for (const [flags, message] of cases) {
      const game = await open(`probe.html?${flags}`);
      assert.equal(await game.state(), "failed");
      assert.match(await game.text(), message);
    }
  });

  it("keeps a title as text, and lists the flags", async () => {
    const game = await open("probe.html?ticks=0");
    assert.equal(await game.page.title(), "</title><b>Probe</b>");
    assert.match(await game.page.$eval("link[rel=icon]", (link) => link.href), /^data:image\/png;base64,iVBOR/);
    assert.match(await (await open("probe.html?help")).text(), /^<\/title><b>Probe<\/b>\n[^]*--panic-on TICK/);
  });

  it("finds a packed file by each of its paths", async () => {
    for (const flags of ["load=art/hero.png", "load=hero.png", "load-from-art=hero.png"]) {
      const game = await open(`probe.html?${flags}&ticks=1`);
      assert.equal(await game.end(), "ended", await game.text());
    }
  });
}
