// What a page gives a screen reader that is not following the keyboard: a finger, a double tap, and the document.
import assert from "node:assert/strict";
import { test } from "node:test";

import { chromiumTest, comesToFocus, open, press, showing } from "./browser.js";

const nameAt = (page, x, y) => page.evaluate(([x, y]) => document.elementFromPoint(x, y).ariaLabel, [x, y]);

const logOf = (page) => page.locator('h2:text-is("Log") + ul > li');

/** Starts to watch an element, and gives a way to count what has changed in it since. */
async function changesUnder(element) {
  const changes = await element.evaluateHandle((root) => {
    const changes = [];
    new MutationObserver((records) => changes.push(...records)).observe(root, { subtree: true, childList: true, characterData: true });
    return changes;
  });
  return () => changes.evaluate((changes) => changes.length);
}

async function sampler(t, options) {
  const page = await open(t, "web-tests/", options);
  await page.locator("#first").evaluate((place) => window.game.sampler(place, "Sampler"));
  await showing(page, "svg");
  return page;
}

test("the browser finds an object where a click takes it, and not in its hole", async (t) => {
  const page = await sampler(t);
  const { x, y } = await page.locator("#first").boundingBox();
  const points = [[40, 40], [130, 25], [130, 55], [92, 17], [205, 20], [240, 55]];
  const names = await Promise.all(points.map(([across, down]) => nameAt(page, x + across, y + down)));
  assert.deepEqual(names, ["Tile", "Ring", "Sampler", "Sampler", '<b>Frame</b> & "co"', "Sampler"]);
});

test("a press that a browser makes up at the middle of a ring activates the ring", async (t) => {
  const page = await sampler(t);
  await page.getByRole("button", { name: "Ring" }).evaluate((ring) => {
    const { x, y, width, height } = ring.getBoundingClientRect();
    const at = { bubbles: true, clientX: x + width / 2, clientY: y + height / 2, pointerType: "mouse", button: 0 };
    ring.dispatchEvent(new PointerEvent("pointerdown", { ...at, buttons: 1 }));
    ring.dispatchEvent(new PointerEvent("pointerup", at));
    ring.dispatchEvent(new PointerEvent("click", at));
  });
  assert.equal(await page.getByRole("button", { pressed: true }).getAttribute("aria-label"), "Ring");
});

test("nothing listens for touches, which would make iOS aim a double tap at the middle of a box", async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const { addEventListener } = EventTarget.prototype;
      window.listenedFor = [];
      EventTarget.prototype.addEventListener = function (type, ...rest) {
        if (this instanceof Element) window.listenedFor.push(type);
        return addEventListener.call(this, type, ...rest);
      };
    });
  const types = await (await sampler(t, { prepare })).evaluate(() => window.listenedFor);
  assert.deepEqual([types.includes("pointerdown"), types.filter((type) => type.startsWith("touch"))], [true, []]);
});

chromiumTest("a tap acts once, and a finger drags a piece", async (t) => {
  const page = await open(t, "web/chess/", { hasTouch: true, isMobile: true, viewport: { width: 390, height: 720 } });
  const middle = async (name) => {
    const { x, y, width, height } = await page.getByRole("button", { name }).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  await page.getByRole("button", { name: "e2," }).tap();
  await page.waitForTimeout(600);
  assert.equal(await page.getByRole("button", { pressed: true }).getAttribute("aria-label"), "e2, white pawn");
  const [from, to] = [await middle("d2,"), await middle("d4,")];
  const device = await page.context().newCDPSession(page);
  for (const [type, touchPoints] of [["touchStart", [from]], ["touchMove", [{ x: to.x, y: to.y + 20 }]], ["touchMove", [to]], ["touchEnd", []]]) {
    await device.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await comesToFocus(page, "d4, white pawn");
});

test("only a dialog can be reached or read while it is open", async (t) => {
  const page = await open(t, "web/chess/");
  const reachable = () => page.locator("[data-palpable-node]").evaluateAll((all) => all.filter((one) => !one.closest("[inert]")).length);
  const before = await reachable();
  await press(page, "/");
  await comesToFocus(page, "Name or coordinate");
  await page.waitForTimeout(300);
  assert.deepEqual([await reachable(), await page.getByRole("table").count()], [await page.locator("dialog [data-palpable-node]").count(), 0]);
  await press(page, "Escape");
  await page.getByRole("table").waitFor({ state: "attached" });
  await page.waitForTimeout(300);
  assert.ok(before > 64 && (await reachable()) === before);
});

test("a stepper has its value and range, and Up and Down step it", async (t) => {
  const page = await open(t, "web/tictactoe/");
  await press(page, "F3 ArrowUp ArrowUp ArrowDown");
  const numbers = await page.getByRole("slider", { name: "Text size" }).evaluate((one) => [one.ariaValueMin, one.ariaValueNow, one.ariaValueMax]);
  assert.deepEqual(numbers, ["0.5", "1.25", "4"]);
});

test("Spanish is declared for the game, the document and the game's own voice", async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      if (!location.host) return;
      localStorage.setItem("palpable/settings", "language = 'Español'\nself_voice = true");
      window.spoken = [];
      SpeechSynthesis.prototype.speak = ({ text, lang }) => window.spoken.push([text, lang]);
    });
  const page = await open(t, "web/tictactoe/", { prepare });
  await press(page, "w");
  assert.deepEqual(await page.evaluate(() => window.spoken), [["Turno de X. Consigue tres en raya.", "es"], ["Nada tiene el foco", "es"]]);
  const languageOf = (found) => found.evaluate((one) => one.closest("[lang]").lang);
  assert.deepEqual([await languageOf(page.getByRole("button").first()), await languageOf(page.getByRole("heading", { name: "Registro" }))], ["es", "es"]);
});

test("a move rewrites only its own cells, and the log keeps its lines", async (t) => {
  const page = await open(t, "web/tictactoe/");
  await press(page, "Tab Enter");
  const kept = [await page.getByRole("cell", { name: "c3" }).elementHandle(), await logOf(page).last().elementHandle()];
  await press(page, "ArrowRight Enter");
  await page.getByRole("cell", { name: "b1, O" }).waitFor({ state: "attached" });
  assert.deepEqual(await Promise.all(kept.map((one) => one.evaluate((one) => one.isConnected && one.textContent))), ["c3, empty", "X plays a1."]);
});

test("a full log loses its first line and gains a last, and no other is touched", async (t) => {
  const page = await open(t, "web/tictactoe/");
  await press(page, "Tab");
  for (let count = 0; count < 101; count++) await press(page, "Enter u");
  await press(page, "ArrowRight Enter");
  await logOf(page).getByText("X plays b1.").waitFor({ state: "attached" });
  assert.equal(await logOf(page).count(), 200);
  const changes = await changesUnder(logOf(page).first().locator(".."));
  await press(page, "ArrowRight Enter");
  await logOf(page).getByText("O plays c1.").waitFor({ state: "attached" });
  assert.equal(await changes(), 2);
});

test("a move that changes dozens of lines is still few changes for a reader", async (t) => {
  const page = await open(t, "web/harbours/#seed=7");
  const reading = page.locator("[data-palpable-reading]");
  const lines = reading.getByRole("listitem");
  await lines.getByText(/house site$/).nth(50).waitFor({ state: "attached" });
  const changes = await changesUnder(reading);
  await page.getByRole("button", { name: /house site$/ }).first().evaluate((site) => site.click());
  await lines.getByText(/road site$/).first().waitFor({ state: "attached" });
  assert.equal(await lines.getByText(/house site$/).count(), 0);
  assert.ok((await changes()) < 25, `${await changes()} changes`);
});

test("typing straight after a move, while its news is being said, loses no letter", async (t) => {
  const page = await open(t, "web/chess/");
  await press(page, "m e 4 Enter d 5 Enter");
  await page.getByRole("button", { name: "d5, black pawn" }).waitFor({ state: "attached" });
});

test("a live region never loses a line as it gains one, and does not grow for ever", async (t) => {
  const page = await open(t, "web/tictactoe/");
  await press(page, "Tab");
  const region = page.locator("[aria-live=polite]");
  for (let count = 1; count <= 11; count++) {
    await press(page, "w");
    await region.locator(`> :nth-child(${count})`).waitFor({ state: "attached" });
  }
  await region.locator("> :nth-child(9)").waitFor({ state: "detached" });
});
