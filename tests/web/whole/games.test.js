// Hearts and harbours are played to their ends on the svg presenter, which only a page has, with a reload on the way.
import assert from "node:assert/strict";
import { test } from "node:test";

import { keepScreenshot, open, showing } from "../browser.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
const MOST_CHOICES = 400;
const MOST_IDLE = 60;
const RELOAD_AFTER = 8;

// What to choose, in order of preference. Each is matched against the names of the buttons that can be reached.
const GAMES = [
  {
    address: "hearts/#seed=7&limit=1&seats=human,random,random,random",
    en: [/^Done$/, /, possible move$/],
    es: [/^Hecho$/, /, movimiento posible$/],
  },
  {
    address: "harbours/#seed=7&points=4&seats=human,easy,easy",
    en: [/^(Roll|Decline)$/, /(house|harbour|hall) site$/, /road site$/, /, possible move$/, /^End turn$/],
    es: [/^(Tirar|Rechazar)$/, /para (casa|puerto|mansión)$/, /para camino$/, /, movimiento posible$/, /^Terminar turno$/],
  },
];
const OUTCOME = /^(You win|.* wins?|Has ganado|Victoria de .*)$/;

function chooseLanguage(tag) {
  if (location.host) localStorage.setItem("palpable/settings", `language = "${tag}"`);
}

async function middle(button) {
  const { x, y, width, height } = await button.boundingBox();
  return [x + width / 2, y + height / 2];
}

const WAYS = [
  { way: "a finger", language: "es", options: PHONE, choose: async (page, button) => page.touchscreen.tap(...(await middle(button))) },
  { way: "a mouse", language: "en", options: {}, choose: async (page, button) => page.mouse.click(...(await middle(button))) },
  { way: "a screen reader", language: "en", options: {}, choose: (_, button) => button.evaluate((element) => element.click()) },
];

const names = (page, selector) =>
  page.locator(`[data-palpable-game] ${selector}:not([inert] *, [aria-disabled=true])`).evaluateAll((all) => all.map((one) => one.ariaLabel ?? ""));

/** The name of the next thing to choose, if it is the player's turn. */
async function nextChoice(page, wishes) {
  const buttons = await names(page, "button");
  const wished = wishes.map((wish) => buttons.find((name) => wish.test(name))).find(Boolean);
  // A dialog asks whom to rob, and cards to pass are not marked.
  const inDialog = (await names(page, "dialog button")).find((name) => /\d$/.test(name));
  const unchosen = await names(page, ':is([aria-label="Your hand"], [aria-label="Tu mano"]) button:not([aria-pressed=true])');
  const isPassing = (await names(page, "*")).some((name) => /Pass three cards|Pasa tres cartas/.test(name));
  return inDialog ?? wished ?? (isPassing ? unchosen[0] : undefined);
}

for (const game of GAMES) {
  for (const { way, language, options, choose } of WAYS) {
    const name = game.address.split("/")[0];
    test(`${way} plays ${name} to its end, in ${language}`, { timeout: 900_000 }, async (t) => {
      const page = await open(t, `web/${game.address}`, { ...options, prepare: (page) => page.addInitScript(chooseLanguage, language) });
      let choices = 0;
      let idle = 0;
      while (!(await names(page, "*")).some((name) => OUTCOME.test(name))) {
        const choice = await nextChoice(page, game[language]);
        idle = choice ? 0 : idle + 1;
        assert.ok(idle < MOST_IDLE, `there is nothing to choose among ${(await names(page, "*")).filter(Boolean).join(" | ")}`);
        if (choice) {
          await choose(page, page.locator(`[data-palpable-game] button[aria-label=${JSON.stringify(choice)}]:not([inert] *)`).first());
          choices += 1;
          assert.ok(choices < MOST_CHOICES, `it is stuck at ${choice}`);
          if (choices === RELOAD_AFTER) await page.reload();
        }
        // Any sooner, and it would be a double tap.
        await page.waitForTimeout(600);
      }
      assert.ok(choices > RELOAD_AFTER);
      await showing(page, "svg");
      await keepScreenshot(page, `${name}-finished-by-${way.replaceAll(" ", "-")}`);
    });
  }
}
