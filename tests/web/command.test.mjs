// `celblit web` itself, in the package that `make-pages` has built already.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { dirname, join } from "node:path";
import { it } from "node:test";
import { gunzipSync } from "node:zlib";
import { CELBLIT, GAME, scratch } from "./support.mjs";

const out = join(scratch, "new/page.html");

function web(flags, { cwd = GAME, env = {} } = {}) {
  return spawnSync(CELBLIT, ["web", ...flags], { cwd, env: { ...process.env, ...env }, encoding: "utf8" });
}

/** A folder in the package with these files, until the test ends. */
function folderWith(test, files) {
  const folder = join(GAME, "trial");
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** For each file in the page, its paths. */
function packedPaths() {
  const [, length, digits] = readFileSync(out, "utf8").match(/data-length="(\d+)" id="files">([^<]*)/);
  const word = (five) => Buffer.from(five).reduceRight((sum, digit) => 85 * sum + digit - 40, 0);
  const words = Uint32Array.from(digits.replaceAll("}", "<").match(/.{5}/g), word);
  let archive = gunzipSync(Buffer.from(words.buffer, 0, Number(length)));
  const chunks = [];
  for (let end; archive.length > 0; archive = archive.subarray(end)) {
    end = 4 + archive.readUInt32LE();
    chunks.push(archive.subarray(4, end).toString());
  }
  return chunks.filter((_, index) => index % 2 === 0).map((paths) => paths.split("\0")).sort();
}

it("keeps the walker under 500 KB", (test) => {
  const { size } = statSync(join(GAME, "pages/walker.html"));
  test.diagnostic(`${size} bytes`);
  assert.ok(size < 500_000);
});

it("packs only the files that the program names, and those that they name", (test) => {
  const cwd = folderWith(test, {
    "hero.png": '{ "next": "maps\\/one.tmx", "key": "secret.pem" }',
    "maps/one.tmx": '<image source="..\\tiles.png"/>',
    "tiles.png": "",
    "secret.pem": "",
    "unused.png": "",
    "private/hero.png": "",
  });
  const run = web(["--bin", "readme", "--out", out], { cwd });
  assert.match(run.stdout, /^packed hero\.png, maps\/one\.tmx, tiles\.png$/m, run.stderr);
  assert.deepEqual(packedPaths(), [["hero.png"], ["maps/one.tmx"], ["tiles.png"]]);
});

it("packs a folder but for what is hidden or built, and keeps its names out of the HTML", (test) => {
  const name = "<script>é.txt";
  const files = [`a/${name}`, "a/b/one", "b/one", "a/.env", "a/target/CACHEDIR.TAG", "a/old.html"];
  const cwd = folderWith(test, Object.fromEntries(files.map((file) => [file, "</script>"])));
  symlinkSync(".", join(cwd, "a/circle"));
  const run = web(["--bin", "readme", "--assets", "./a/", "--assets", join(cwd, "b"), "--out", out], { cwd });
  assert.equal(run.status, 0, run.stderr);
  assert.deepEqual(packedPaths(), [[`a/${name}`, name], ["a/b/one"], ["b/one", "one"]]);
  assert.ok(!readFileSync(out, "utf8").includes("é.txt"));
});

it("names the cure for each mistake", () => {
  const rustc = join(scratch, "rustc-without-the-target");
  writeFileSync(rustc, `#!/bin/sh\necho ${scratch}/missing\n`, { mode: 0o755 });
  const cases = [
    [["--out", out], { env: { RUSTC: rustc } }, /run: rustup target add wasm32-unknown-unknown/],
    [["--out", out], {}, /choose one of other, probe, readme with --bin/],
    [["--out", out, "--bin", "other"], {}, /other does not use celblit/],
    [["--out", out], { cwd: scratch }, /could not find `Cargo\.toml`/],
    [["--out", out, "--assets", "nowhere"], {}, /nowhere: .*give --assets the folder/],
    [["--out", "src/main.rs"], {}, /end its name with \.html/],
  ];
  for (const [flags, options, message] of cases) {
    const run = web(flags, options);
    assert.match(run.stderr, message);
    assert.equal(run.status, 2);
  }
});

it("serves the page and nothing else, on loopback", async (test) => {
  const server = spawn(CELBLIT, ["web", "--bin", "readme", "--serve", "0"], { cwd: GAME });
  test.after(() => server.kill());
  let [printed, port] = ["", null];
  for await (const text of server.stdout) if ((port = (printed += text).match(/127\.0\.0\.1:(\d+)\//)?.[1])) break;
  assert.ok(port, printed);
  const fetch = async (path, headers) => {
    const [response] = await once(get({ host: "127.0.0.1", port, path, headers }), "response");
    return [response.statusCode, Buffer.concat(await response.toArray()).toString()];
  };
  assert.deepEqual(await fetch("/?seed=7"), [200, readFileSync(join(GAME, "pages/readme.html"), "utf8")]);
  for (const path of ["/Cargo.toml", "/hero.png", "/../web-game/Cargo.toml"]) assert.equal((await fetch(path))[0], 404);
  assert.equal((await fetch("/", { host: "game.test" }))[0], 403);
  assert.match(web(["--serve", port]).stderr, new RegExp(`port ${port}: .*--serve 0`));
});
