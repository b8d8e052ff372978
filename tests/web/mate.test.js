// One whole game, which is as much of Firefox as `npm test` runs.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PRESENTERS, announced, announcements, comesToFocus, focused, keepScreenshot, open, press, showing } from "./browser.js";

async function walkTo(page, square) {
  const [file, rank] = [0, 1].map((at) => square.charCodeAt(at));
  const here = await focused(page);
  const steps = (count, more, less) => Array(Math.abs(count)).fill(count > 0 ? more : less);
  for (const key of [...steps(file - here.charCodeAt(0), "Right", "Left"), ...steps(rank - here.charCodeAt(1), "Up", "Down")]) await press(page, `Arrow${key}`);
  assert.match(await focused(page), new RegExp(`^${square}`));
}

test("chess is played to mate by keyboard, with a switch of presenter in the middle of each move", async (t) => {
  const page = await open(t, "web/chess/");
  await press(page, "Tab");
  await comesToFocus(page, "a8, black rook");
  for (const [at, [from, to]] of [["f2", "f3"], ["e7", "e5"], ["g2", "g4"], ["d8", "h4"]].entries()) {
    const presenter = PRESENTERS[(at + 1) % PRESENTERS.length];
    await walkTo(page, from);
    await press(page, "Enter");
    const held = await page.evaluateHandle(() => document.activeElement);
    await press(page, "F2");
    await showing(page, presenter);
    assert.equal(await announced(page), `Drawing with ${presenter}.`);
    assert.ok(await held.evaluate((square) => square === document.activeElement && square.ariaPressed === "true"));
    await walkTo(page, to);
    await keepScreenshot(page, `chess-on-${presenter}`);
    await press(page, "Space");
  }
  assert.match(await announced(page), /checkmate/i);
  await comesToFocus(page, "h4, black queen");
  const moves = (await announcements(page)).flatMap((words) => words.match(/\w+ \w+ \w\d to \w\d/g) ?? []);
  assert.deepEqual(moves, ["White pawn f2 to f3", "Black pawn e7 to e5", "White pawn g2 to g4", "Black queen d8 to h4"]);
});
