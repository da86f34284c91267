// Sound. Each tick is a buffer that is set to start on the sample after the last one's end. An AudioWorklet would gain
// nothing, as the samples come from this thread anyway, and a page that came over plain HTTP may not have one.

const SAMPLE_RATE = 48_000;
const TICK_FRAMES = 800;
/** How far ahead of the device a tick is queued, which is how late a frame can be without a gap. */
const LEAD = 0.06 * SAMPLE_RATE;
/** The frames that a tick gains or loses while the lead is brought back. That shifts the pitch by 4 cents. */
const CORRECTION = 2;

class Speaker {
  #context = null;
  #hadGesture = false;
  /** The frame on which the next tick starts, by the device's clock. */
  #next = 0;
  /** By how many frames the lead is too long, smoothed over about a second. */
  #excess = 0;
  /** -1 while ticks are shortened, and 1 while they are lengthened. */
  #correcting = 0;

  /** Browsers let sound start only after a key, a click or a tap, and Safari only during one. */
  noteGesture() {
    this.#hadGesture = true;
    if (this.#open()?.state !== "running") this.#context?.resume();
  }

  /** Queues one tick of left and right samples in turn. */
  play(samples) {
    const context = this.#open();
    // What is queued before the device may start would be heard long after its time.
    if (!context || (context.state !== "running" && !this.#hadGesture)) return;
    const now = Math.round(context.currentTime * SAMPLE_RATE);
    // The device's clock moves in steps of its own buffer.
    const target = LEAD + Math.round((context.baseLatency ?? 0) * SAMPLE_RATE);
    if (this.#next <= now) [this.#next, this.#excess, this.#correcting] = [now + target, 0, 0];
    // Here the device has stalled, or the game is being run faster than it can be heard.
    if (this.#next - now > target + 8 * TICK_FRAMES) return;

    // The device's clock and the display's drift apart. Until that adds up to a tick, every sample is the mixer's own.
    this.#excess += (this.#next - now - target - this.#excess) / 64;
    if (Math.abs(this.#excess) > TICK_FRAMES) this.#correcting = -Math.sign(this.#excess);
    else if (this.#correcting * this.#excess > 0) this.#correcting = 0;

    const buffer = Speaker.#buffer(context, samples, TICK_FRAMES + this.#correcting * CORRECTION);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#next / SAMPLE_RATE);
    this.#next += buffer.length;
  }

  /** A browser with no sound plays the game in silence. */
  #open() {
    try {
      return (this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE }));
    } catch {
      return null;
    }
  }

  /** Stretches a tick to `length` frames. Its first and last stay as they are, so that it still meets its neighbours. */
  static #buffer(context, samples, length) {
    const buffer = context.createBuffer(2, length, SAMPLE_RATE);
    const step = (TICK_FRAMES - 1) / (length - 1);
    for (const channel of [0, 1]) {
      const output = buffer.getChannelData(channel);
      for (let frame = 0; frame < length; frame++) {
        const before = Math.min(Math.floor(frame * step), TICK_FRAMES - 2);
        const [from, to] = [samples[2 * before + channel], samples[2 * before + 2 + channel]];
        output[frame] = (from + (to - from) * (frame * step - before)) / 32768;
      }
    }
    return buffer;
  }
}

