// Opens the built pages in Chromium, or in Firefox if BROWSER=firefox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

import { origin, target } from "./server.js";

export { checkout, target } from "./server.js";

// Many desktops set BROWSER for a purpose of their own, so any other value means Chromium.
export const BROWSER = process.env.BROWSER === "firefox" ? "firefox" : "chromium";
/** What a page offers, in the order of F2. Firefox on Linux has no WebGPU, which vello needs. */
export const PRESENTERS = BROWSER === "firefox" ? ["svg", "vello-cpu", "egui"] : ["svg", "vello-cpu", "vello", "egui"];
const SOFTWARE_WEBGPU = ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"];

const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

function launch() {
  if (BROWSER === "firefox") {
    assert.ok(process.env.DISPLAY, "Firefox has WebGL only with an X display. `npm run firefox` gives it one.");
    // This channel drives a stock Firefox by WebDriver BiDi. From 1.65, Playwright sends a command that Firefox 153 lacks.
    return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? which("firefox") });
  }
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? which("chromium"), args: SOFTWARE_WEBGPU });
}

// It starts with the first test, since a file that has none for this browser would never close it.
let browser;
after(() => browser?.close());

/** Registers a test that needs WebGPU or Chromium's DevTools protocol. In Firefox there is no such test. */
export function chromiumTest(name, body) {
  if (BROWSER === "chromium") test(name, body);
}

/** Opens a page for one test, which fails if the page throws or asks another server for anything. */
export async function open(test, address, { prepare, mayThrow, ...options } = {}) {
  browser ??= await launch();
  const context = await browser.newContext({ viewport: { width: 1020, height: 720 }, ...options });
  const page = await context.newPage();
  // On a slow machine, a software GPU takes most of a minute over vello's shaders.
  page.setDefaultTimeout(90_000);
  const trouble = [];
  page.on("pageerror", (error) => mayThrow || trouble.push(error.message));
  page.on("request", (request) => request.url().startsWith(origin) || request.url().startsWith("data:") || trouble.push(request.url()));
  page.on("console", (message) => process.env.VERBOSE && console.log(performance.now().toFixed(0), message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(trouble, []);
  });
  await prepare?.(page);
  await page.addInitScript({ path: path.join(import.meta.dirname, "instruments.js") });
  await page.goto(origin + address);
  await page.waitForFunction(() => window.game || document.querySelector("[data-palpable-game], [role=alert], li"));
  return page;
}

export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** Waits until what had focus before a change has gone. It stays a moment, with no name, for screen readers' sake. */
export const leftBehindGoes = (page) =>
  page.locator("[data-palpable-game] :is(button, dialog):not([aria-label])").waitFor({ state: "detached" });

/** The name of what has the page's focus. */
export const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id);

/** Waits until what has focus has this name. After news, a page holds that back so that the news is said first. */
export async function comesToFocus(page, name) {
  await page.waitForFunction((name) => document.activeElement.ariaLabel === name, name).catch(() => {});
  assert.equal(await focused(page), name);
}

/** All that the page's live regions have been given to say, in order. */
export const announcements = (page) => page.evaluate(() => window.announcements);

/** What the page's live regions were last given to say. */
export const announced = async (page) => (await announcements(page)).at(-1) ?? "";

/** Waits until a game shows on a presenter, told apart by what is in the page. */
export async function showing(page, presenter) {
  await page.waitForFunction((presenter) => {
    const [canvas, ...others] = document.querySelectorAll("canvas");
    if (others.length || Boolean(canvas) === Boolean(document.querySelector("svg"))) return false;
    const kind = canvas ? window.kindOf(canvas) : "svg";
    return kind === { svg: "svg", "vello-cpu": "2d", vello: "webgpu", egui: "webgl2" }[presenter] && (!canvas || canvas.width !== 300 || canvas.height !== 150);
  }, presenter);
  await page.evaluate(() => window.painted());
}

/** Chromium's own accessibility tree, in reading order. */
export async function accessibilityTree(page) {
  const { nodes } = await (await page.context().newCDPSession(page)).send("Accessibility.getFullAXTree");
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const read = (node) => ({
    role: node.role.value,
    name: node.name?.value,
    description: node.description?.value,
    value: node.value?.value,
    ...Object.fromEntries(node.properties.map(({ name, value }) => [name, value.value])),
  });
  const walk = (node) => [...(node.ignored ? [] : [read(node)]), ...node.childIds.flatMap((id) => (byId.has(id) ? walk(byId.get(id)) : []))];
  return walk(nodes[0]);
}

export async function mustPassAxe(page) {
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), []);
  assert.ok(passes.length > 5);
}

/** The colour that the screen shows at a point of the page. */
export async function colorAt(page, x, y) {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(async (bytes) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  }, [...png]);
}

/** Keeps a screenshot in target/web-screenshots, to be looked at. */
export async function keepScreenshot(page, name) {
  mkdirSync(path.join(target, "web-screenshots"), { recursive: true });
  await page.screenshot({ path: path.join(target, "web-screenshots", `${name}-in-${BROWSER}.png`) });
}
