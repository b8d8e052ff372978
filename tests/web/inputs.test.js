// Any one input is enough: a finger on a phone, a gamepad, or a reader's own commands.
import assert from "node:assert/strict";
import { test } from "node:test";

import { chromiumTest, colorAt, comesToFocus, keepScreenshot, leftBehindGoes, mustPassAxe, open, press, showing } from "./browser.js";

const named = (page, name) => page.locator(`[data-palpable-game] [aria-label^="${name}"]:not([inert] *)`).first();
const shows = (page, name) => named(page, name).waitFor({ state: "attached" });

/** Taps where the screen shows something, and waits as a person would, so that the next tap is no double tap. */
async function tap(page, name) {
  await shows(page, name);
  const { x, y, width, height } = await named(page, name).boundingBox();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.waitForTimeout(550);
}

for (const viewport of [{ width: 390, height: 720 }, { width: 640, height: 320 }]) {
  chromiumTest(`a finger alone mates, with a reload halfway, and starts again at ${viewport.width} x ${viewport.height}`, async (t) => {
    const page = await open(t, "web/chess/", { viewport, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });
    for (const square of ["f2", "f3", "e7", "e5", "g2", "g4", "d8", "h4"]) {
      await tap(page, `${square},`);
      if (square === "e5") await page.reload();
    }
    const status = await named(page, "Checkmate").boundingBox();
    assert.ok(status.y >= 0 && status.y + status.height <= viewport.height);
    await keepScreenshot(page, `mate-at-${viewport.width}`);
    await tap(page, "Menu");
    await keepScreenshot(page, `menu-at-${viewport.width}`);
    await tap(page, "New game");
    await shows(page, "f2, white pawn");
  });
}

chromiumTest("a finger alone reaches the settings, which outlast a reload", async (t) => {
  const page = await open(t, "web/tictactoe/", { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });
  const light = await colorAt(page, 2, 2);
  for (const name of ["Menu", "Settings", "Dark"]) await tap(page, name);
  await leftBehindGoes(page);
  await mustPassAxe(page);
  await page.reload();
  await showing(page, "svg");
  assert.ok(light[0] > 200 && (await colorAt(page, 2, 2))[0] < 50);
});

chromiumTest("a finger alone passes three cards in hearts, and has the same hand after a reload", async (t) => {
  const page = await open(t, "web/hearts/#seed=7", { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });
  const hand = () => page.locator('[aria-label="Your hand"] button').evaluateAll((all) => all.map((card) => card.ariaLabel.split(",")[0]));
  const dealt = await hand();
  for (const name of [...dealt.slice(0, 3), "Done"]) await tap(page, name);
  await shows(page, "Your turn");
  await keepScreenshot(page, "hearts-on-a-phone");
  const held = await hand();
  assert.deepEqual([held.length, held.filter((card) => dealt.includes(card))], [13, dealt.slice(3)]);
  await page.reload();
  await shows(page, "Your turn");
  assert.deepEqual(await hand(), held);
});

chromiumTest("a finger alone settles and rolls in harbours, and goes on after a reload", async (t) => {
  const page = await open(t, "web/harbours/#seed=7&seats=human,random,random", { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });
  const site = (kind) => page.locator(`[data-palpable-game] [aria-label$="${kind} site"]`).first().getAttribute("aria-label");
  for (const kind of ["house", "road", "house", "road"]) await tap(page, await site(kind));
  await page.reload();
  await tap(page, "Roll");
  await shows(page, "Die 1, showing");
  assert.equal(await page.locator('[data-palpable-game] button[aria-label*=", your "]').count(), 4);
  await keepScreenshot(page, "harbours-on-a-phone");
  await leftBehindGoes(page);
  await mustPassAxe(page);
});

chromiumTest("the theme follows the system as it changes", async (t) => {
  const page = await open(t, "web/tictactoe/", { colorScheme: "dark" });
  await showing(page, "svg");
  assert.ok((await colorAt(page, 2, 2))[0] < 50);
  await page.emulateMedia({ colorScheme: "light" });
  await page.evaluate(() => window.painted().then(window.painted));
  assert.ok((await colorAt(page, 2, 2))[0] > 200);
});

test("a gamepad alone makes a move and takes it back from the menu", async (t) => {
  const [A, START, RIGHT] = [0, 9, 15];
  const page = await open(t, "web/tictactoe/");
  await page.evaluate(() => {
    window.pad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0] };
    window.looks = 0;
    navigator.getGamepads = () => ((window.looks += 1), [null, window.pad]);
    window.dispatchEvent(new Event("gamepadconnected"));
  });
  const push = async (button) => {
    for (const pressed of [true, false]) {
      const looks = await page.evaluate(([button, pressed]) => ((window.pad.buttons[button].pressed = pressed), window.looks), [button, pressed]);
      await page.waitForFunction((looks) => window.looks > looks, looks, { polling: 5 });
    }
  };
  await push(RIGHT);
  await push(RIGHT);
  const square = (await page.evaluate(() => document.activeElement.ariaLabel)).slice(0, 2);
  await push(A);
  await shows(page, `${square}, X`);
  await push(START);
  await comesToFocus(page, "Undo");
  await push(A);
  await shows(page, `${square}, empty`);
});

test("a reader's context-menu command is the secondary action", async (t) => {
  const page = await open(t, "web/solitaire/#deal=1");
  await press(page, "Tab");
  const card = page.locator('[aria-label$="column 1"]');
  await card.dispatchEvent("contextmenu", { button: -1 });
  await page.locator("[aria-live]", { hasText: "foundation" }).waitFor({ state: "attached" });
});
