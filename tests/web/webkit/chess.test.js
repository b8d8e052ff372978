// One whole game in WebKit, the engine of Safari and of every browser on an iPhone.
import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, open } from "./driver.js";

const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? "");
const news = (page) => page.evaluate(() => window.announcements.at(-1) ?? "");

/** The presenter that shows, told apart by what is in the page. */
const presenter = (page) =>
  page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    if (!canvas) return document.querySelector("svg path") ? "svg" : "none";
    return { "2d": "vello-cpu", webgl2: "egui" }[window.kindOf(canvas)] ?? "none";
  });

const middleOf = (page, square) =>
  page.evaluate((square) => {
    const { x, y, width, height } = document.querySelector(`[aria-label^="${square},"]`).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }, square);

async function click(page, square) {
  await page.click(...(await middleOf(page, square)));
}

/** Waits until the screen shows a pawn of this side on a square, or none. A white one is dark only in its outline. */
async function seePawn(page, square, side) {
  const sideShown = async () => {
    // A square's box takes in the piece that is still gliding to it.
    const [x, y] = await middleOf(page, square);
    const dark = await page.darkShare({ x: x - 25, y: y - 25, width: 50, height: 50 });
    if (dark > 0.25) return "black";
    return dark > 0.02 ? "white" : "none";
  };
  await eventually(sideShown, new RegExp(`^${side}$`));
}

test("chess is played to mate by keys, by mouse and by typing, on each presenter that WebKit can run", async (t) => {
  const page = await open(t, "web/chess/");
  await eventually(() => presenter(page), /^svg$/);
  await page.press("Tab");
  await eventually(() => focused(page), /^a8, black rook$/);
  assert.deepEqual(await page.focusAsExposed(), { role: "button", name: "a8, black rook" });

  await page.press(`${"ArrowDown ".repeat(6)}${"ArrowRight ".repeat(5)}Enter ArrowUp Space`);
  await eventually(() => news(page), /White pawn f2 to f3/);
  await eventually(() => focused(page), /^f3, white pawn$/);
  await seePawn(page, "f3", "white");
  await seePawn(page, "f2", "none");
  await page.keepScreenshot("chess-on-svg");

  await page.press("F2");
  await eventually(() => presenter(page), /^vello-cpu$/);
  await click(page, "e7");
  await click(page, "e5");
  await eventually(() => news(page), /Black pawn e7 to e5/);
  await seePawn(page, "e5", "black");
  await seePawn(page, "e7", "none");
  await page.keepScreenshot("chess-on-vello-cpu");

  await page.press("F2");
  await eventually(() => presenter(page), /^egui$/);
  await page.press("m g 4 Enter");
  await eventually(() => news(page), /White pawn g2 to g4/);
  assert.deepEqual(await page.focusAsExposed(), { role: "textbox", name: "Type a move" });
  await seePawn(page, "g4", "white");
  await seePawn(page, "g2", "none");

  await click(page, "d8");
  await click(page, "h4");
  await eventually(() => news(page), /Checkmate. Black wins/);
  await eventually(() => focused(page), /^h4, black queen$/);
  await page.keepScreenshot("chess-on-egui");

  const said = await page.evaluate(() => window.announcements.join(" "));
  assert.deepEqual(said.match(/\w\d to \w\d/g), ["f2 to f3", "e7 to e5", "g2 to g4", "d8 to h4"]);
});
