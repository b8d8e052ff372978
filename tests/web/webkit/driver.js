// Opens the built pages in WebKitGTK, by classic WebDriver. It needs an X display, which `npm run webkit` gives it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { origin, target } from "../server.js";

const PATIENCE = 20_000;
const KEYS = { Tab: "\uE004", Enter: "\uE006", Escape: "\uE00C", Space: " ", ArrowUp: "\uE013", ArrowRight: "\uE014", ArrowDown: "\uE015", F2: "\uE032" };

/** Waits until `read` gives a text that matches. */
export async function eventually(read, expected) {
  const deadline = performance.now() + PATIENCE;
  let text = await read();
  while (!expected.test(text) && performance.now() < deadline) {
    await sleep(25);
    text = await read();
  }
  assert.match(text, expected);
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function request(method, url, body) {
  const response = await fetch(url, { method, body: JSON.stringify(body), signal: AbortSignal.timeout(3 * PATIENCE) });
  const { value } = await response.json();
  assert.ok(response.ok, `${url}: ${value?.error}: ${value?.message}`);
  return value;
}

class Page {
  constructor(session) {
    this.session = session;
  }

  /** Runs a function in the page. */
  evaluate(work, ...args) {
    return request("POST", `${this.session}/execute/sync`, { script: `return (${work})(...arguments)`, args });
  }

  press(keys) {
    const values = keys.split(" ").map((key) => KEYS[key] ?? key);
    const actions = values.flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
    return request("POST", `${this.session}/actions`, { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  click(x, y) {
    const actions = [{ type: "pointerMove", x: Math.round(x), y: Math.round(y) }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    return request("POST", `${this.session}/actions`, { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /** The role and name that WebKit's own accessibility tree gives the element that has focus. */
  async focusAsExposed() {
    const [element] = Object.values(await request("GET", `${this.session}/element/active`));
    const role = await request("GET", `${this.session}/element/${element}/computedrole`);
    const name = await request("GET", `${this.session}/element/${element}/computedlabel`);
    return { role, name };
  }

  /** The share of a part of the page that the screen shows as nearly black. */
  async darkShare(part) {
    const png = await request("GET", `${this.session}/screenshot`);
    return this.evaluate(async (png, { x, y, width, height }) => {
      const picture = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
      await picture.decode();
      const canvas = document.createElement("canvas").getContext("2d");
      canvas.drawImage(picture, -Math.round(x), -Math.round(y));
      const greens = canvas.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 1);
      return greens.filter((green) => green < 80).length / greens.length;
    }, png, part);
  }

  /** Keeps a screenshot in target/web-screenshots, to be looked at. */
  async keepScreenshot(name) {
    mkdirSync(path.join(target, "web-screenshots"), { recursive: true });
    const png = await request("GET", `${this.session}/screenshot`);
    writeFileSync(path.join(target, "web-screenshots", `${name}-in-webkit.png`), png, "base64");
  }
}

async function startBrowser(service) {
  await eventually(() => request("GET", `${service}/status`).then(() => "listening", String), /^listening$/);
  const { sessionId } = await request("POST", `${service}/session`, { capabilities: {} });
  return new Page(`${service}/session/${sessionId}`);
}

/** Opens a game's page for one test, which fails if the page throws once the game has started. */
export async function open(test, address) {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { stdio: process.env.VERBOSE ? "inherit" : "ignore" });
  await once(driver, "spawn");
  const service = `http://127.0.0.1:${port}`;
  const page = await startBrowser(service).catch((error) => {
    driver.kill();
    throw error;
  });
  test.after(async () => {
    const trouble = await page.evaluate(() => window.trouble).catch((error) => [error.message]);
    await request("DELETE", page.session).finally(() => driver.kill());
    assert.deepEqual(trouble, []);
  });

  await request("POST", `${page.session}/window/rect`, { width: 1020, height: 760 });
  await request("POST", `${page.session}/url`, { url: origin + address });
  const instruments = readFileSync(new URL("../instruments.js", import.meta.url), "utf8");
  await request("POST", `${page.session}/execute/sync`, { script: instruments, args: [] });
  await page.evaluate(() => {
    window.trouble = [];
    addEventListener("error", (event) => window.trouble.push(event.message));
    addEventListener("unhandledrejection", (event) => window.trouble.push(String(event.reason)));
  });
  await eventually(() => page.evaluate(() => (window.game || document.querySelector("[data-palpable-game]") ? "started" : document.body.innerText)), /^started$/);
  return page;
}
