// Starts the program, answers its calls, and gives it a turn in each frame. script.rs is the other side.

const TICK = 1000 / 60;
/** A longer time between two frames is a pause, as when the tab is hidden, and the game does not make up for it. */
const LONGEST_FRAME = 250;
/** What is thrown through `main` once the game is ready. */
const LEFT_MAIN = Symbol("left main");

const screen = new Screen();
const keyboard = new Keyboard();
const gamepads = new Gamepads();
const onScreenPad = new OnScreenPad();
const speaker = new Speaker();
const savedData = new SavedData();

/** The program's exports, and the files that were packed with it. */
let program, packedFiles;
/** What has happened since the last turn, each as a line of a replay would put it. */
const actions = [];
const send = (action) => actions.push(action);
/** It is aborted when the game ends, which gives the keys back to the browser. */
const listening = new AbortController();
/** The game's time, when the next tick is due by it, and the browser's time of the last frame. */
const clock = { now: 0, due: 0, lastFrame: null };

/** The root element's `data-state` is "loading", "running", "ended" or "failed". */
const status = document.documentElement.dataset;

function stop() {
  if (status.state !== "failed") status.state = "ended";
  listening.abort();
}

/** Only the first failure is shown, as a panic is followed by a trap that says less. */
function fail(text) {
  if (status.state === "failed") return;
  status.state = "failed";
  stop();
  console.error(text);
  showText(text);
}

function call(work) {
  try {
    work();
  } catch (error) {
    if (error !== LEFT_MAIN) fail(`The game stopped: ${error}`);
  }
}

function frame(time) {
  if (status.state !== "running") return;
  requestAnimationFrame(frame);
  const elapsed = time - (clock.lastFrame ?? time);
  clock.lastFrame = time;
  clock.now += elapsed > LONGEST_FRAME ? TICK : Math.max(elapsed, 0);
  // On a fast display most frames have no tick. One may run a quarter of its length early, which this leaves room for.
  if (clock.now >= clock.due - TICK / 3) call(program.celblit_turn);
}

/** Leaving the page is closing the window: the game has one more tick, in which to save. */
function leave() {
  if (status.state === "running") {
    send("close");
    clock.now += 5 * TICK;
    call(program.celblit_turn);
  }
  savedData.flush();
}

function open(width, height, fill, cursorHidden) {
  const { signal } = listening;
  screen.open(width, height, fill, cursorHidden);
  keyboard.listen(send, signal);
  listenToPointer(screen, send, signal);
  addEventListener("focus", () => gamepads.forgetReadings(), { signal });
  for (const type of ["keydown", "mousedown", "pointerup", "touchend"]) {
    addEventListener(type, () => (speaker.noteGesture(), screen.noteGesture()), { signal });
  }
  addEventListener("pagehide", leave);
  // The Back button can bring back a page whose game has been closed.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  // In a frame, the keys go to the page around it until this one takes them.
  addEventListener("pointerdown", () => window.focus());
  window.focus();

  for (const type of ["pointermove", "pointerdown"]) screen.stage.addEventListener(type, wakeTools);
  element("tools").hidden = false;
  // A button that had the focus would be pressed by the game's keys.
  element("tools").onmousedown = (event) => event.preventDefault();
  element("fullscreen").hidden = !document.fullscreenEnabled;
  element("fullscreen").onclick = () => screen.setFullscreen(!screen.isFullscreen);
  element("recording").onclick = () => call(program.celblit_download_recording);
  element("restart").onclick = () => location.reload();
}

function commandLine() {
  const flags = [...new URLSearchParams(location.search)];
  return [element("program").dataset.name, ...flags.map(([name, value]) => `--${name}${value && "="}${value}`)];
}

const [decoder, encoder] = [new TextDecoder("utf-8", { ignoreBOM: true }), new TextEncoder()];
/** A view of the program's memory, which lasts only until that grows. Addresses arrive as signed numbers. */
const bytesAt = (address, length) => new Uint8Array(program.memory.buffer, address >>> 0, length);
const textAt = (address, length) => decoder.decode(bytesAt(address, length));

/** What a call gives back waits here until the program has made room for it. */
let answer;
const answerBytes = (bytes) => (answer = bytes).length;
const answerStrings = (strings) => answerBytes(strings.flatMap((string) => [...encoder.encode(string), 0xff]));

const calls = {
  open,
  stop,
  is_fullscreen: () => screen.isFullscreen,
  set_fullscreen: (wanted) => screen.setFullscreen(wanted),
  offer_pad: () => onScreenPad.listen(send, listening.signal),
  offer_restart: () => (element("restart").hidden = status.state === "failed"),
  schedule: (milliseconds) => (clock.due = clock.now + milliseconds),
  frame_time: () => clock.now,
  time: () => performance.now(),
  random: () => crypto.getRandomValues(new Int32Array(1))[0],
  present: (address, length) => screen.present(bytesAt(address, length)),
  set_title: (...title) => (document.title = textAt(...title)),
  set_icon: (...png) => {
    const binary = Array.from(bytesAt(...png), (byte) => String.fromCharCode(byte)).join("");
    document.querySelector("link[rel=icon]").href = `data:image/png;base64,${btoa(binary)}`;
  },
  claim_key: (...name) => keyboard.claim(textAt(...name)),
  add_pad_button: (label, labelLength, ...name) => onScreenPad.add(textAt(label, labelLength), textAt(...name)),
  store: (key, keyLength, ...value) => savedData.change(textAt(key, keyLength), textAt(...value)),
  forget: (...key) => savedData.change(textAt(...key), null),
  download: (name, nameLength, ...bytes) => download(textAt(name, nameLength), bytesAt(...bytes)),
  say: (...message) => say(textAt(...message)),
  show_text: (...text) => showText(textAt(...text)),
  show_failure: (...text) => fail(textAt(...text)),
  play: (address, length) => speaker.play(new Int16Array(program.memory.buffer, address >>> 0, length / 2)),
  files: () => answerBytes(packedFiles),
  command_line: () => answerStrings(commandLine()),
  stored: (...prefix) => answerStrings(savedData.read(textAt(...prefix))),
  events: () => {
    gamepads.poll(send);
    return answerStrings(actions.splice(0));
  },
  fetch_answer: (address, length) => bytesAt(address, length).set(answer),
  throw_out_of_main: () => {
    status.state = "running";
    requestAnimationFrame(frame);
    throw LEFT_MAIN;
  },
};

/** The bytes that `celblit web` put in an element. The command's page.rs describes how they are written. */
async function unpack(id) {
  const digits = element(id).textContent.replaceAll("}", "<");
  const words = new DataView(new ArrayBuffer((digits.length / 5) * 4));
  for (let index = 0; index < digits.length / 5; index++) {
    let word = 0;
    for (let place = 4; place >= 0; place--) word = word * 85 + digits.charCodeAt(5 * index + place) - 40;
    words.setUint32(4 * index, word, true);
  }
  const packed = new Uint8Array(words.buffer, 0, Number(element(id).dataset.length));
  element(id).textContent = "";
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function start() {
  status.state = "loading";
  const module = await WebAssembly.compile(await unpack("program"));
  const foreign = WebAssembly.Module.imports(module).find((wanted) => wanted.module !== "celblit");
  if (foreign) {
    const cause = `the game calls ${foreign.name} of ${foreign.module}, which this page does not have`;
    return fail(`Error: ${cause}; leave out the crate that needs it, such as one that uses wasm-bindgen`);
  }
  packedFiles = await unpack("files");
  program = (await WebAssembly.instantiate(module, { celblit: calls })).exports;
  call(() => {
    program.celblit_prepare();
    packedFiles = null;
    let exitCode = 0;
    try {
      exitCode = program.main(0, 0);
    } finally {
      // `process::exit` is a trap, and may follow an error that was printed.
      if (status.state === "loading") program.celblit_after_main(exitCode);
    }
  });
}

start().catch((error) => fail(`This browser cannot start the game: ${error}`));
