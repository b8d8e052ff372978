// The conformance kit runs in the page, and asks here for each move of the real mouse and keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";

import { BROWSER, PRESENTERS, open } from "./browser.js";
import { deviceOf } from "./device.js";

/** Where the kit puts its game in the page. */
const INSET = 40;
/** Only a thorough run tries the presenters that need a GPU, which is slow in software. */
const TRIED = process.env.PALPABLE_THOROUGH === "1" ? PRESENTERS : ["svg", "vello-cpu"];
const BUTTONS = { Primary: "left", Secondary: "right", Middle: "middle" };

/** The point of the page to aim at, for a point of the game. */
async function aim(page, x, y) {
  const exact = [x + INSET, y + INSET];
  if (BROWSER === "chromium") return exact;
  // Firefox puts a driven pointer on a whole pixel, and the kit aims closer to edges than that. So the game is slid
  // by the difference.
  return page.evaluate(([x, y]) => {
    const [wholeX, wholeY] = [x, y].map((at) => Math.round(at * devicePixelRatio) / devicePixelRatio);
    window.entered.style.translate = `${wholeX - x}px ${wholeY - y}px`;
    return [wholeX, wholeY];
  }, exact);
}

async function hands(page) {
  const device = await deviceOf(page);
  const held = new Set();
  const keysOf = (chord) => {
    const [, shift, key] = chord.match(/^(Shift\+)?(.+)$/);
    const name = /^(Up|Down|Left|Right)$/.test(key) ? `Arrow${key}` : key.length === 1 && !shift ? key.toLowerCase() : key;
    return shift ? ["Shift", name] : [name];
  };
  const pointer = (touch, act) => async (name, x, y) => {
    const at = await aim(page, x, y);
    if (name.startsWith("Touch")) return touch([at]);
    await page.mouse.move(...at);
    await act?.({ button: BUTTONS[name] });
  };
  const orders = {
    async keydown(chord) {
      for (const key of keysOf(chord)) await page.keyboard.down(key).then(() => held.add(key));
    },
    async keyup() {
      for (const key of [...held].reverse()) await page.keyboard.up(key);
      held.clear();
    },
    down: pointer(device.putFingers, (options) => page.mouse.down(options)),
    move: pointer(device.moveFingers),
    up: pointer(device.liftFingers, (options) => page.mouse.up(options)),
    async wheel(x, y, factor) {
      await page.mouse.move(...(await aim(page, x, y)));
      const turn = (-100 * Math.log(factor)) / Math.log(1.2);
      // WebDriver turns a wheel only by whole pixels.
      await page.mouse.wheel(0, BROWSER === "chromium" ? turn : Math.round(turn));
      await page.evaluate(() => window.painted());
    },
    async density(deviceScaleFactor) {
      await device.setScreen(420, 320, deviceScaleFactor);
      await page.evaluate(() => window.painted());
    },
  };
  await page.exposeFunction("drive", async (json) => {
    const [order, ...details] = JSON.parse(json);
    await orders[order](...details);
  });
  await page.evaluate(() => {
    document.querySelector("main").hidden = true;
    // Somewhere for Tab to go when it leaves the game.
    const link = () => Object.assign(document.createElement("a"), { href: "#", textContent: "." });
    const holder = document.createElement("div");
    document.body.append(link(), holder, link());
    window.newPlace = () => holder.appendChild(document.createElement("div"));
    window.enter = (place) => {
      window.entered = place;
      if (!place.contains(document.activeElement)) place.firstElementChild.focus();
    };
  });
}

/**
 * A software GPU takes a quarter of a minute to compile vello's shaders for each new device, and the kit mounts it
 * dozens of times. So here each request is given the same device, which keeps its pipelines. Requests and releases
 * are still counted, and the other tests use a new device each time.
 */
function shareDevice() {
  const [adapter, device, kept] = [window.GPUAdapter.prototype, window.GPUDevice.prototype, []];
  const [{ requestDevice }, { createComputePipeline }] = [adapter, device];
  let shared;
  adapter.requestDevice = function (descriptor) {
    return (shared ??= requestDevice.call(this, descriptor));
  };
  device.createComputePipeline = function (descriptor) {
    return kept[kept.push(createComputePipeline.call(this, descriptor)) - 1];
  };
  device.destroy = () => {};
}

test(`${TRIED.join(", ")} pass the conformance kit, and leave nothing behind`, async (t) => {
  const prepare = TRIED.includes("vello") ? (page) => page.addInitScript(shareDevice) : undefined;
  const page = await open(t, "web-tests/", { viewport: null, prepare });
  await hands(page);
  const report = JSON.parse(await page.evaluate((presenters) => window.game.check(presenters), TRIED));
  report.requirements.forEach(({ presenter, requirement, observed }) => t.diagnostic(`${presenter}, ${requirement}: ${observed}`));
  assert.deepEqual(report.requirements.filter(({ outcome }) => outcome !== "passed").map(({ presenter, requirement }) => `${presenter}, ${requirement}`), []);
  assert.deepEqual([...new Set(report.requirements.map(({ presenter }) => presenter))], TRIED);
  assert.deepEqual([report.findings, report.errors, report.passed], [[], [], true]);
  assert.deepEqual(await page.evaluate(() => window.census()), { roots: 0, pictures: 0, canvases: 0, contexts: 0, listeners: 0 });
});
