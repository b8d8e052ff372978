// A saved game in local storage: two tabs, a damaged save, and no room.
import assert from "node:assert/strict";
import { test } from "node:test";

import { announced, keepScreenshot, open, press, showing } from "./browser.js";

const SAVE = "palpable/Solitaire/game";
const plays = (page) => page.evaluate((key) => JSON.parse(localStorage.getItem(key)).plays.length, SAVE);
const status = (page, words) => page.locator("[data-palpable-reading] li", { hasText: words }).first();
const waitForStatus = (page, words) => status(page, words).waitFor({ state: "attached" });

test("a second tab follows the first, and no move is lost", async (t) => {
  const first = await open(t, "web/solitaire/");
  await press(first, "s s s");
  const second = await first.context().newPage();
  await second.goto(first.url());
  await waitForStatus(second, "move 4.");
  await first.bringToFront();
  await press(first, "s s s s s s s s s s s");
  await waitForStatus(second, "move 15.");
  await second.bringToFront();
  await press(second, "s");
  await waitForStatus(first, "move 16.");
  assert.equal(await plays(first), 15);
});

test("a damaged save is kept, and the player is shown why until there is a new one", async (t) => {
  // Firefox runs this in the blank page too, which has no storage.
  const prepare = (page) => page.addInitScript((key) => location.host && localStorage.setItem(key, "{torn"), SAVE);
  const page = await open(t, "web/solitaire/", { prepare });
  await waitForStatus(page, "The saved game could not be opened: it is damaged. It is kept as game-kept-1.");
  await showing(page, "svg");
  await keepScreenshot(page, "damaged-save");
  await press(page, "s");
  assert.deepEqual([await page.evaluate((key) => localStorage.getItem(`${key}-kept-1`), SAVE), await plays(page)], ["{torn", 1]);
  assert.equal(await page.getByRole("note", { name: "could not be opened" }).count(), 0);
});

test("with storage full the player is told in plain words, for as long as it is", async (t) => {
  const page = await open(t, "web/solitaire/", { viewport: { width: 390, height: 720 } });
  await page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; ) {
      try {
        localStorage.setItem(`filler${count++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await press(page, "s");
  const words = "The game is not being saved: there is no room left.";
  assert.ok((await announced(page)).includes(words));
  const notice = page.getByRole("note", { name: words });
  await page.waitForTimeout(6000);
  assert.equal(await notice.count(), 1);
  await keepScreenshot(page, "full-storage");
  // After `clear()`, Firefox goes on refusing to store anything for a while.
  await page.evaluate(() => Object.keys(localStorage).forEach((key) => localStorage.removeItem(key)));
  await press(page, "s");
  assert.deepEqual([await notice.count(), await plays(page)], [0, 2]);
});
