// Imported boards, drawn by the palpable command and held to Chromium's pictures of the files themselves.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";

import { checkout, chromiumTest, open, target } from "./browser.js";

const svgsIn = (folder) => readdirSync(folder).filter((name) => name.endsWith(".svg")).map((name) => path.join(folder, name));

/** In the page: the share of 3 x 3 blocks whose mean colours differ by more than `tolerance` of 255. */
async function difference([pictures, tolerance]) {
  const bitmaps = await Promise.all(pictures.map((png) => createImageBitmap(new Blob([Uint8Array.fromBase64(png)]))));
  const [width, height] = [Math.floor(bitmaps[0].width / 3), Math.floor(bitmaps[0].height / 3)];
  const [ours, theirs] = bitmaps.map((bitmap) => {
    const context = new OffscreenCanvas(3 * width, 3 * height).getContext("2d");
    context.drawImage(bitmap, 0, 0);
    return context.getImageData(0, 0, 3 * width, 3 * height).data;
  });
  const sums = new Int32Array(width * height * 4);
  for (let at = 0; at < ours.length; at++) {
    const [x, y] = [(at >> 2) % (3 * width), Math.floor((at >> 2) / (3 * width))];
    sums[4 * (Math.floor(y / 3) * width + Math.floor(x / 3)) + (at & 3)] += ours[at] - theirs[at];
  }
  let unlike = 0;
  for (let block = 0; block < sums.length; block += 4) unlike += sums.subarray(block, block + 3).some((sum) => Math.abs(sum) > 9 * tolerance);
  return unlike / (width * height);
}

/** The files of which more than `share` is unlike Chromium's picture. */
async function unlikeChromium(t, files, { tolerance, share }) {
  const page = await open(t, "web-tests/");
  const drawn = path.join(target, "web-tests", "drawn.png");
  const unlike = [];
  assert.ok(files.length > 0);
  for (const file of files) {
    execFileSync(process.env.PALPABLE ?? path.join(target, "debug", "palpable"), ["render", file, "--output", drawn], { stdio: "ignore" });
    const ours = readFileSync(drawn);
    const [width, height] = [ours.readUInt32BE(16), ours.readUInt32BE(20)];
    await page.setViewportSize({ width, height });
    await page.setContent(`<body style="margin: 0; background: white"><img width=${width} height=${height} style="display: block" src="data:image/svg+xml;base64,${readFileSync(file, "base64")}">`);
    const pictures = [ours, await page.screenshot()].map((png) => png.toString("base64"));
    const found = await page.evaluate(difference, [pictures, tolerance]);
    t.diagnostic(`${path.basename(file)}: ${(100 * found).toFixed(2)}%`);
    if (found > share) unlike.push(path.basename(file));
  }
  return unlike;
}

const own = svgsIn(path.join(checkout, "crates/palpable-svg/tests/files"));
const isSwatches = (file) => ["cascade.svg", "colours.svg"].includes(path.basename(file));

chromiumTest("each colour and each rule of the cascade comes out as in Chromium", async (t) => {
  // One swatch is 3% of a file.
  assert.deepEqual(await unlikeChromium(t, own.filter(isSwatches), { tolerance: 3, share: 0.015 }), []);
});

chromiumTest("each program's file and each edge case looks as it does in Chromium", async (t) => {
  const files = [...own.filter((file) => !isSwatches(file)), ...svgsIn(path.join(checkout, "tests/edge"))];
  assert.deepEqual(await unlikeChromium(t, files, { tolerance: 48, share: 0.005 }), []);
});

if (process.env.PALPABLE_BOARDS) {
  chromiumTest("other people's boards look as they do in Chromium", async (t) => {
    assert.deepEqual(await unlikeChromium(t, svgsIn(process.env.PALPABLE_BOARDS), { tolerance: 48, share: 0.02 }), []);
  });
}
