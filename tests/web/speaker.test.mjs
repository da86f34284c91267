// The page's speaker against a device whose clock is not the display's, for longer than a browser test could wait.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";

const source = readFileSync(new URL("../../src/host/web/page/speaker.js", import.meta.url), "utf8");

/** A speaker, with the frame on which each of its buffers starts and the buffer's left channel. */
function newSpeaker(state = "running") {
  const queued = [];
  const createBuffer = (_, length) => {
    const channels = [new Float32Array(length), new Float32Array(length)];
    return { length, getChannelData: (channel) => channels[channel] };
  };
  const device = { state, currentTime: 0, baseLatency: 0.01, createBuffer, resume() {} };
  function AudioContext() {
    return device;
  }
  function Source(_, { buffer }) {
    const start = (time) => queued.push({ start: Math.round(time * 48_000), left: buffer.getChannelData(0) });
    return { connect() {}, start };
  }
  const Speaker = new Function("AudioContext", "AudioBufferSourceNode", `${source}; return Speaker`)(AudioContext, Source);
  return { speaker: new Speaker(), device, queued };
}

const RAMP = Int16Array.from({ length: 1600 }, (_, index) => 8 * (index >> 1));

for (const speed of [0.999, 1, 1.001]) {
  it(`leaves no gap and gathers no delay in three minutes, on a device at ${speed} times the speed`, () => {
    const { speaker, device, queued } = newSpeaker();
    for (let tick = 0; tick < 3 * 3600; tick++) {
      // The device's clock moves in steps of 10 ms.
      device.currentTime = Math.floor((tick / 60) * speed * 100) / 100;
      speaker.play(RAMP);
      const [before, { start, left }] = [queued[tick - 1], queued[tick]];
      if (before) assert.equal(start, before.start + before.left.length);
      assert.ok(Math.abs(start / 48_000 - device.currentTime - 0.07) < 0.03);
      assert.deepEqual([left[0], left.at(-1) * 32768], [0, 8 * 799]);
    }
    assert.equal(queued.every(({ left }) => left.length === 800), speed === 1);
  });
}

it("queues nothing before the first gesture, and little while the device stands still", () => {
  const { speaker, queued } = newSpeaker("suspended");
  speaker.play(RAMP);
  assert.equal(queued.length, 0);
  speaker.noteGesture();
  for (let tick = 0; tick < 600; tick++) speaker.play(RAMP);
  assert.ok(queued.length > 0 && queued.length < 12);
});
