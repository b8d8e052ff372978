// What a page really sends to the loudspeakers.
import assert from "node:assert/strict";

import { chromiumTest, open, press, showing } from "./browser.js";

/** Runs in the page, and keeps every frame that is connected to the output. */
function tap() {
  window.heard = [];
  const { connect } = AudioNode.prototype;
  let recorder;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
      if (!recorder) {
        recorder = this.context.createScriptProcessor(16384, 2, 2);
        recorder.onaudioprocess = ({ inputBuffer }) => {
          const right = inputBuffer.getChannelData(1);
          inputBuffer.getChannelData(0).forEach((left, at) => window.heard.push([left, right[at]]));
          window.rate = inputBuffer.sampleRate;
        };
        connect.call(recorder, target);
      }
      connect.call(this, recorder);
    }
    return connect.call(this, target);
  };
}

/** The peak of each side, the pitch and the length of the one sound that these keys make. */
async function capture(page, keys) {
  await page.evaluate(() => (window.heard.length = 0));
  await press(page, keys);
  await page.waitForFunction(() => window.heard.some(([left]) => left) && !window.heard.slice(-2000).some(([left]) => left));
  const [frames, rate] = await page.evaluate(() => {
    const isLoud = ([left]) => Math.abs(left) > 1e-5;
    return [window.heard.slice(window.heard.findIndex(isLoud), window.heard.findLastIndex(isLoud)), window.rate];
  });
  const rises = frames.flatMap(([left], at) => (left <= 0 && frames[at + 1]?.[0] > 0 ? [at] : []));
  const [left, right] = [0, 1].map((side) => Math.max(...frames.map((frame) => frame[side])));
  return { left, right, pitch: (rate * (rises.length - 3)) / (rises.at(-2) - rises[1]), seconds: frames.length / rate };
}

chromiumTest("a cue comes out of the page panned and pitched by where it is", async (t) => {
  const page = await open(t, "web/tictactoe/", { prepare: (page) => page.addInitScript(tap) });
  await showing(page, "svg");
  const topLeft = await capture(page, "Tab ArrowLeft");
  const bottomRight = await capture(page, "ArrowRight ArrowRight ArrowDown ArrowDown ArrowDown");
  t.diagnostic(JSON.stringify([topLeft, bottomRight]));
  assert.ok(topLeft.left > 2 * topLeft.right && bottomRight.right > bottomRight.left);
  assert.ok(topLeft.pitch > 1.05 * 196 && bottomRight.pitch < 0.95 * 196);
  for (const { left, right, pitch, seconds } of [topLeft, bottomRight]) {
    assert.ok(Math.abs(Math.hypot(left, right) - 0.25) < 0.01 && Math.abs(pitch * seconds - 196 * 0.07) < 1);
  }
});
