// Games in somebody else's page.
import assert from "node:assert/strict";
import { test } from "node:test";

import { announced, chromiumTest, colorAt, focused, keepScreenshot, leftBehindGoes, mustPassAxe, open, PRESENTERS, press, showing } from "./browser.js";
import { deviceOf } from "./device.js";

const NOTHING = { roots: 0, pictures: 0, canvases: 0, contexts: 0, listeners: 0 };
const DARK_GREEN = [0, 100, 0];
const IVORY = [255, 255, 240];
/** Points of the sampler: on its ring, and in the ring's hole. */
const RING = [130, 25];
const HOLE = [130, 55];

async function host(t, { presenter = "svg", places = ["first"], waits = true, ...options } = {}) {
  const page = await open(t, "web-tests/", options);
  for (const id of places) {
    await page.locator(`#${id}`).evaluate((place, presenter) => {
      place.dataset.arguments = `--presenter ${presenter}`;
      window.game.sampler(place, `Sampler ${place.id}`);
    }, presenter);
  }
  if (waits && places.length === 1) await showing(page, presenter);
  return page;
}

async function onPage(page, [x, y], id = "first") {
  const box = await page.locator(`#${id}`).boundingBox();
  return [box.x + x, box.y + y];
}

const selected = (page) => page.locator("[aria-pressed=true]").evaluateAll((all) => all.map((one) => `${one.closest("[id]").id} ${one.ariaLabel}`));

/** What changes in the elements under `selector` while `act` runs. */
async function writes(page, selector, act) {
  await page.evaluate(() => window.painted());
  const log = await page.locator(selector).evaluateHandle((root) => {
    const log = [];
    const note = ({ attributeName, addedNodes, removedNodes }) => (attributeName ? [attributeName] : [...addedNodes, ...removedNodes].map((node) => node.nodeName));
    new MutationObserver((records) => log.push(...records.flatMap(note))).observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    return log;
  });
  await act();
  await page.evaluate(() => window.painted());
  return (await log.jsonValue()).sort();
}

test("Tab passes through two games, one stop a zone, and each zone keeps its place", async (t) => {
  const page = await host(t, { places: ["first", "second"] });
  assert.equal(await focused(page), "");
  const visits = async (keys) => {
    const names = [];
    for (const key of keys.split(" ")) names.push(await press(page, key).then(() => focused(page)));
    return names;
  };
  assert.deepEqual(await visits("Tab Tab ArrowRight Tab Tab Tab Tab Tab Tab Tab"), ["before", "Tile", "Ring", "Name", "Menu", "between", "Tile", "Name", "Menu", "after"]);
  assert.deepEqual(await visits("Shift+Tab ".repeat(8).trim()), ["Menu", "Name", "Tile", "between", "Menu", "Name", "Ring", "before"]);
  await page.mouse.click(...(await onPage(page, RING, "second")));
  assert.deepEqual(await selected(page), ["second Ring"]);
  await keepScreenshot(page, "two-guests");
  await mustPassAxe(page);
});

test("keys that the game has no use for reach the page, and the others do not", async (t) => {
  const page = await host(t);
  const heard = await page.evaluateHandle(() => {
    const heard = [];
    addEventListener("keydown", (event) => heard.push(event.defaultPrevented ? "spent" : event.key));
    return heard;
  });
  await page.mouse.click(...(await onPage(page, RING)));
  await press(page, "ArrowDown z Space F8 End Escape");
  assert.deepEqual([await heard.jsonValue(), await page.evaluate(() => scrollY)], [["z", "F8"], 0]);
});

test("the wheel scrolls the page until the game has focus", async (t) => {
  const page = await host(t);
  const width = async () => (await page.getByRole("button", { name: "Ring" }).boundingBox()).width;
  const before = await width();
  await page.mouse.move(...(await onPage(page, HOLE)));
  await page.mouse.wheel(0, 30);
  await page.waitForFunction(() => scrollY === 30);
  await page.mouse.click(...(await onPage(page, RING)));
  await page.mouse.wheel(0, -100);
  await page.evaluate(() => window.painted());
  assert.deepEqual([((await width()) / before).toFixed(2), await page.evaluate(() => scrollY)], ["1.20", 30]);
});

for (const presenter of PRESENTERS) {
  test(`${presenter} shows where it is hit, follows its size and the pixel ratio, and is disposed whole`, async (t) => {
    const page = await host(t, { presenter, deviceScaleFactor: 2 });
    const pixels = () => page.locator("canvas, svg").evaluate((picture) => picture.getAttribute("viewBox")?.slice(4) ?? `${picture.width} ${picture.height}`);
    assert.equal(await pixels(), "600 580");
    assert.deepEqual([await colorAt(page, ...(await onPage(page, RING))), await colorAt(page, ...(await onPage(page, HOLE)))], [DARK_GREEN, IVORY]);
    await page.mouse.click(...(await onPage(page, HOLE)));
    assert.deepEqual(await selected(page), []);
    await page.mouse.click(...(await onPage(page, RING)));
    assert.deepEqual(await selected(page), ["first Ring"]);
    const [{ x, y, width, height }, [left, top]] = [await page.getByRole("button", { name: "Ring" }).boundingBox(), await onPage(page, [87, 12])];
    assert.deepEqual([x - left, y - top, width, height].map(Math.round).map(Math.abs), [0, 0, 86, 86]);

    await page.locator("#first").evaluate((place) => (place.style.width = "400px"));
    await page.evaluate(() => window.painted());
    assert.equal(await pixels(), "800 580");
    const device = await deviceOf(page);
    await device.setScreen(1000, 720, 1.5);
    await page.waitForFunction(() => /600 435|width="600" height="435"/.test(document.querySelector("canvas, svg").cloneNode().outerHTML));

    await page.locator("#first").evaluate((place) => place.disposeGame());
    assert.deepEqual([await page.evaluate(() => window.census()), await page.locator("#first").innerHTML()], [NOTHING, ""]);
  });
}

for (const presenter of PRESENTERS.filter((name) => name === "vello" || name === "egui")) {
  test(`when ${presenter} loses its context, svg takes over and the player is told`, async (t) => {
    const page = await host(t, { presenter });
    await press(page, "Tab Tab ArrowRight Enter");
    await page.evaluate(() => window.loseContexts());
    await showing(page, "svg");
    assert.match(await announced(page), new RegExp(`^${presenter} failed: .* lost.* Drawing with svg.$`));
    assert.deepEqual([await focused(page), await selected(page)], ["Ring", ["first Ring"]]);
  });
}

/** Has each request for a WebGPU adapter wait, until the test refuses it. */
const stallAdapters = (page) =>
  page.addInitScript(() => (window.GPU.prototype.requestAdapter = () => new Promise((answer) => (window.refuse = () => answer(null)))));

chromiumTest("a mount that fails late falls back, and meanwhile the game is played", async (t) => {
  const page = await host(t, { presenter: "vello", waits: false, prepare: stallAdapters });
  await press(page, "Tab Tab Enter");
  await page.evaluate(() => window.refuse());
  await showing(page, "svg");
  assert.deepEqual([await announced(page), await selected(page)], ["vello failed: no GPU adapter was found. Drawing with svg.", ["first Tile"]]);
});

chromiumTest("a failure from a mount that was disposed is ignored", async (t) => {
  const page = await host(t, { presenter: "vello", waits: false, prepare: stallAdapters });
  await press(page, "Tab Tab F2");
  await showing(page, "egui");
  await page.evaluate(() => window.refuse()).then(() => page.evaluate(() => window.painted()));
  await showing(page, "egui");
  assert.equal(await announced(page), "Drawing with egui.");
});

test("without WebGPU, vello is not offered", async (t) => {
  const page = await host(t, { presenter: "vello-cpu", prepare: (page) => page.addInitScript(() => delete Navigator.prototype.gpu) });
  await press(page, "Tab Tab F2");
  await showing(page, "egui");
});

test("only what changed is written", async (t) => {
  const page = await host(t);
  await press(page, "Tab Tab");
  assert.deepEqual(await writes(page, "#first", () => page.waitForTimeout(200)), []);
  // The focus ring is two lines.
  assert.deepEqual(await writes(page, "#first", () => press(page, "ArrowRight")), ["path", "path", "path", "path", "tabindex", "tabindex"]);
  // A focused button that becomes a toggle is replaced, since some readers would lose it.
  const replaced = await writes(page, "[aria-label=Shapes]", () => press(page, "Enter").then(() => leftBehindGoes(page)));
  assert.deepEqual(replaced, ["BUTTON", "BUTTON", "aria-label", "aria-pressed", "data-palpable-node", "style", "tabindex"]);
  assert.deepEqual(await selected(page), ["first Ring"]);
  assert.deepEqual(await writes(page, "[aria-label=Shapes]", () => press(page, "F2 Shift+ArrowLeft")), []);
});

test("a pan slides the picture, and rewrites only what does not slide with it", async (t) => {
  const page = await host(t);
  await page.mouse.click(...(await onPage(page, HOLE)));
  await press(page, "- - -");
  await page.evaluate(() => window.painted());
  const ring = await page.locator("path[fill='#006400']").elementHandle();
  const before = await ring.boundingBox();
  await press(page, "Shift+ArrowLeft");
  await page.evaluate(() => window.painted());
  assert.equal(Math.round((await ring.boundingBox()).x - before.x), 58);
});

test("focus stays on an object while the order changes around it", async (t) => {
  const page = await host(t);
  await press(page, "Tab Tab ArrowRight v");
  const names = await page.getByRole("button").evaluateAll((all) => all.map((one) => one.ariaLabel));
  assert.deepEqual([names, await focused(page), await page.locator("b").count()], [["Word", "Card", "Road", '<b>Frame</b> & "co"', "Ring", "Tile", "Menu"], "Ring", 0]);
});

test("a screen reader's click activates the object, wherever its middle is", async (t) => {
  const page = await host(t);
  // No driver can make the click that a screen reader asks the browser for. This is the page's nearest thing to it.
  await page.getByRole("button", { name: "Ring" }).evaluate((ring) => ring.click());
  assert.deepEqual([await selected(page), await focused(page)], [["first Ring"], "Ring"]);
});

test("a field takes typing and the clipboard, and the game has the last word", async (t) => {
  const page = await host(t);
  const field = page.getByRole("textbox");
  await press(page, "Tab Tab Tab");
  await page.keyboard.type("a1🂡q");
  assert.equal(await field.inputValue(), "a🂡q");
  await press(page, "Shift+ArrowLeft Control+x Home Control+v Enter");
  assert.equal(await announced(page), "Hello, qa🂡");
});

chromiumTest("a field takes an input method's text at the caret", async (t) => {
  const page = await host(t);
  await press(page, "Tab Tab Tab");
  await page.keyboard.type("qa🂡");
  await press(page, "Home ArrowRight");
  const cdp = await page.context().newCDPSession(page);
  await cdp.send("Input.imeSetComposition", { text: "ご", selectionStart: 1, selectionEnd: 1 });
  await cdp.send("Input.insertText", { text: "碁" });
  await press(page, "Enter");
  assert.equal(await announced(page), "Hello, q碁a🂡");
});

test("a finger taps, even a little off, and two fingers zoom", async (t) => {
  const page = await host(t, { hasTouch: true });
  const device = await deviceOf(page);
  await device.putFingers([await onPage(page, [130, 6])]);
  await device.liftFingers();
  assert.deepEqual([await selected(page), await focused(page)], [["first Ring"], "Ring"]);
  const [x, y] = await onPage(page, [150, 200]);
  const apart = (gap) => [[x - gap, y], [x + gap, y]];
  await device.putFingers(apart(20));
  await device.moveFingers(apart(30));
  await device.moveFingers(apart(40));
  await device.liftFingers();
  assert.equal(Math.round((await page.getByRole("button", { name: "Ring" }).boundingBox()).width), 2 * 86);
});

chromiumTest("reduced motion and forced colours are followed as they change, under the player's own settings", async (t) => {
  const page = await host(t, { reducedMotion: "reduce" });
  const dot = async () => {
    await page.evaluate(() => window.painted());
    const [box, [left]] = [await page.locator("path[fill='#ff0000']").boundingBox(), await onPage(page, [0, 0])];
    return Math.round(box.x + box.width / 2 - left);
  };
  await press(page, "Tab Tab m");
  assert.equal(await dot(), 280);
  await page.emulateMedia({ reducedMotion: "no-preference", forcedColors: "active" });
  await page.evaluate(() => window.painted());
  await press(page, "m");
  assert.deepEqual([await dot(), await page.locator("svg rect").getAttribute("fill")], [280, "#ffffff"]);
  assert.deepEqual(await colorAt(page, ...(await onPage(page, RING))), DARK_GREEN);

  await press(page, "F3 Tab");
  assert.deepEqual([await focused(page), await page.locator(":focus").getAttribute("aria-checked")], ["High contrast", "true"]);
  await press(page, "Enter");
  assert.match(await page.evaluate(() => localStorage.getItem("palpable/settings")), /^high_contrast = false$/m);
  await page.locator("#second").evaluate((place) => window.game.sampler(place, "Another"));
  await page.evaluate(() => window.painted());
  assert.equal(await page.locator("#second svg rect").getAttribute("fill"), "#fffff0");
});

test("a game that quits or panics says so in the page, and falls silent", async (t) => {
  const page = await host(t, { places: ["first", "second"], mayThrow: true });
  await press(page, "Tab Tab q");
  await page.locator("#first").getByText("The game has ended.").waitFor();
  await page.mouse.click(...(await onPage(page, RING, "second")));
  assert.equal((await page.evaluate(() => window.census())).contexts, 1, "the selection has made a sound");
  await press(page, "p");
  assert.equal((await page.evaluate(() => window.census())).contexts, 0);
  assert.match(await page.locator("#second").getByRole("alert").textContent(), /^The game has stopped/);
});
