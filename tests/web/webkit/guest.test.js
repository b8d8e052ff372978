// A game in somebody else's page, in WebKit.
import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, open } from "./driver.js";

/** Points of the sampler: on its ring, and in the ring's hole. */
const RING = [130, 25];
const HOLE = [130, 55];

const selected = (page) => page.evaluate(() => [...document.querySelectorAll("[aria-pressed=true]")].map((one) => one.ariaLabel).join());

test("a ring is found and clicked on its rim but not in its hole, and a reader's click activates it", async (t) => {
  const page = await open(t, "web-tests/");
  const [left, top] = await page.evaluate(() => {
    const place = document.querySelector("#first");
    window.game.sampler(place, "Sampler");
    const { x, y } = place.getBoundingClientRect();
    return [x, y];
  });
  // A reader finds what is under a finger by this same test.
  const found = ([x, y]) => page.evaluate((x, y) => document.elementFromPoint(x, y).ariaLabel ?? "", left + x, top + y);
  await eventually(() => found(RING), /^Ring$/);
  assert.notEqual(await found(HOLE), "Ring");

  await page.click(left + HOLE[0], top + HOLE[1]);
  assert.equal(await selected(page), "");
  await page.click(left + RING[0], top + RING[1]);
  await eventually(() => selected(page), /^Ring$/);
  await page.press("Escape");
  await eventually(() => selected(page), /^$/);

  await page.evaluate(() => document.querySelector("[aria-label=Ring]").click());
  await eventually(() => selected(page), /^Ring$/);
});
