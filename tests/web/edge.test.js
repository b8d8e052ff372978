// The boards in tests/edge, picked by the svg presenter and held to Chromium's answers for the files themselves.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { open } from "./browser.js";

const FOLDER = new URL("../edge/", import.meta.url);
const read = (name) => readFileSync(new URL(name, FOLDER), "utf8");

test("the svg presenter answers every edge case as Chromium does, wherever the page puts it", async (t) => {
  const page = await open(t, "web-tests/");
  await page.addStyleTag({ content: "svg * { pointer-events: none !important }" });
  const place = page.locator("#first");
  await place.evaluate((place) => Object.assign(place.style, { transform: "rotate(5deg)", overflow: "hidden", marginTop: "3000px" }));
  const boards = readdirSync(FOLDER).filter((name) => name.endsWith(".svg"));
  assert.equal(boards.length, 22);
  for (const name of boards) {
    const rows = read(name.replace(".svg", ".expected")).trimEnd().split("\n").map((line) => line.split("\t"));
    const coordinates = rows.flatMap(([x, y]) => [Number(x), Number(y)]);
    const picked = await place.evaluate((place, [board, coordinates]) => window.game.pick(place, board, coordinates), [read(name), coordinates]);
    assert.deepEqual(picked, rows.map(([, , key]) => key), name);
  }
});
