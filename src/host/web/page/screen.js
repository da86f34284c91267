// The canvas, and all else that the player sees. These scripts are joined into one module, in the order of script.rs.

const element = (id) => document.getElementById(id);

/** The canvas has the picture's own size, and the browser enlarges it. */
class Screen {
  stage = element("stage");
  canvas = document.querySelector("canvas");
  #context = this.canvas.getContext("2d", { alpha: false });
  #fill = false;
  /** The density that the canvas was last placed for. */
  #density = 0;
  /** Whether the game has asked for full screen, which a browser grants only just after a key or a click. */
  #awaitsFullscreen = false;

  open(width, height, fill, cursorHidden) {
    Object.assign(this.canvas, { width, height, hidden: false });
    this.#fill = fill;
    this.stage.style.cursor = cursorHidden ? "none" : "";
    new ResizeObserver(() => this.#place()).observe(this.stage);
  }

  present(pixels) {
    // Moving the window to another display can change the density and nothing else.
    if (this.#density !== devicePixelRatio) this.#place();
    const bytes = new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.length);
    this.#context.putImageData(new ImageData(bytes, this.canvas.width), 0, 0);
  }

  /** The pixel of the picture under a pointer, or null on the bars. */
  pixelUnder({ clientX, clientY }) {
    const { width, height } = this.canvas;
    const box = this.canvas.getBoundingClientRect();
    const x = Math.floor(((clientX - box.left) * width) / box.width);
    const y = Math.floor(((clientY - box.top) * height) / box.height);
    return x >= 0 && x < width && y >= 0 && y < height ? { x, y } : null;
  }

  get isFullscreen() {
    return Boolean(document.fullscreenElement);
  }

  setFullscreen(wanted) {
    this.#awaitsFullscreen = false;
    if (!wanted && this.isFullscreen) document.exitFullscreen();
    if (wanted && document.fullscreenEnabled) {
      document.documentElement.requestFullscreen().catch(() => (this.#awaitsFullscreen = true));
    }
  }

  noteGesture() {
    if (this.#awaitsFullscreen) this.setFullscreen(true);
  }

  /** Works in the display's own pixels, of which a CSS pixel may be any fraction. */
  #place() {
    const density = (this.#density = devicePixelRatio);
    const { width, height, style } = this.canvas;
    const box = this.stage.getBoundingClientRect();
    const [roomX, roomY] = [box.width, box.height].map((side) => Math.round(side * density));
    const largest = Math.min(roomX / width, roomY / height);
    // A page cannot be made to grow as a window can, so on one that is too small the picture shrinks.
    const scale = this.#fill || largest < 1 ? largest : Math.floor(largest);
    const [shownX, shownY] = [width, height].map((side) => Math.round(side * scale));
    const css = (pixels) => `${pixels / density}px`;
    style.width = css(shownX);
    style.height = css(shownY);
    style.left = css(Math.floor((roomX - shownX) / 2));
    style.top = css(Math.floor((roomY - shownY) / 2));
    style.imageRendering = scale < 1 ? "auto" : "pixelated";
  }
}

/** Makes a function that calls `show(true)`, and `show(false)` once it has not been called for a while. */
function forAWhile(milliseconds, show) {
  let timer;
  return () => {
    show(true);
    clearTimeout(timer);
    timer = setTimeout(show, milliseconds, false);
  };
}

const wakeTools = forAWhile(2000, (shown) => element("tools").classList.toggle("awake", shown));
const showNote = forAWhile(6000, (shown) => (element("note").hidden = !shown));

function say(message) {
  console.info(`celblit: ${message}`);
  element("note").textContent = message;
  showNote();
}

function showText(text) {
  Object.assign(element("text"), { textContent: text, hidden: false });
}

function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

