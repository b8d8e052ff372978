// The site that demos/build-web writes, played as a visitor would.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { accessibilityTree, announcements, BROWSER, chromiumTest, colorAt, comesToFocus, focused, keepScreenshot, leftBehindGoes, mustPassAxe, open, press, showing, target } from "./browser.js";

const says = (page, words) => page.locator("[aria-live=polite]", { hasText: words }).waitFor({ state: "attached" });

async function clickOn(page, name) {
  const { x, y, width, height } = await page.getByRole("button", { name }).boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
}

chromiumTest("Chromium's accessibility tree has the squares in order, with their states", async (t) => {
  const page = await open(t, "web/chess/");
  await clickOn(page, "e2, white pawn");
  const tree = await accessibilityTree(page);
  const squares = tree.filter(({ role, name }) => role === "button" && /^[a-h][1-8]/.test(name));
  assert.deepEqual(squares.map(({ name }) => name.slice(0, 2)), [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank)));
  assert.deepEqual(squares.filter(({ pressed }) => pressed !== undefined).map(({ name, pressed, focused }) => [name, pressed, focused]), [["e2, white pawn", "true", true]]);
  assert.deepEqual(squares.map(({ name }) => name).filter((name) => name.includes("possible move")), ["e4, empty, possible move", "e3, empty, possible move"]);
  const named = (role) => tree.filter((node) => node.role === role).map(({ name }) => name);
  assert.deepEqual([named("application"), named("textbox")], [["Chess"], ["Type a move"]]);
  assert.deepEqual([named("group").slice(0, 2), named("StaticText").includes("White to move")], [["Board", "Chess"], true]);
  assert.equal(named("toolbar").length, 1);
  assert.equal(tree.filter(({ live }) => live === "polite").length, 1);
});

test("the status names the selection, and each panel passes axe and gives focus back", async (t) => {
  const page = await open(t, "web/chess/");
  await clickOn(page, "e2, white pawn");
  assert.equal(await page.getByRole("status").textContent(), "e2, white pawn, selected");
  assert.equal(await page.locator("[aria-label=Board] [tabindex='0']").count(), 1);
  for (const panel of ["F1", "F3", "/"]) {
    await press(page, panel);
    await page.getByRole("dialog").waitFor({ state: "attached" });
    await mustPassAxe(page);
    await press(page, "Escape");
    assert.equal(await focused(page), "e2, white pawn");
    await leftBehindGoes(page);
  }
});

/** Types a move against the computer, and has `enter` send it. */
async function typeMove(t, enter) {
  const page = await open(t, "web/chess/#computer");
  await press(page, "m");
  await page.keyboard.type("Nf4");
  await press(page, "Backspace 3");
  const before = (await announcements(page)).length;
  await enter(page);
  await says(page, /Black/);
  assert.deepEqual((await announcements(page)).slice(before).map((words) => words.match(/White|Black/g)), [["White"], ["Black"]]);
  await page.getByRole("button", { name: "f3, white knight" }).waitFor({ state: "attached" });
  assert.equal(await page.getByRole("textbox").inputValue(), "");
}

test("a move can be typed, and is announced before the computer's reply", (t) => typeMove(t, (page) => press(page, "Enter")));

chromiumTest("on a slow device, a move is announced before the computer thinks", (t) =>
  typeMove(t, async (page) => {
    const device = await page.context().newCDPSession(page);
    await device.send("Emulation.setCPUThrottlingRate", { rate: 50 });
    await press(page, "Enter");
    await device.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  }),
);

test("solitaire plays the deal in its address, passes over the rest of that, and resumes from local storage", async (t) => {
  const page = await open(t, "web/solitaire/#top&deal=1");
  await page.getByRole("note", { name: /^Deal 1\b/ }).waitFor({ state: "attached" });
  const cards = () => page.getByRole("button").evaluateAll((all) => all.map((card) => card.ariaLabel));
  const dealt = await cards();
  await press(page, "Tab Enter");
  await comesToFocus(page, "Stock, 23 cards");
  await leftBehindGoes(page);
  const played = await cards();
  assert.notDeepEqual(played, dealt);
  await page.reload();
  await showing(page, "svg");
  assert.deepEqual(await cards(), played);
});

test("a wrong argument is explained in the page", async (t) => {
  const page = await open(t, "web/tictactoe/#presenter=<b>crayon");
  assert.match(await page.getByRole("alert").textContent(), /no presenter called "<b>crayon"; choose from svg/);
});

async function dropFile(page, name, text) {
  const files = [path.join(target, "web-tests", name)];
  writeFileSync(files[0], text);
  const cdp = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) await cdp.send("Input.dispatchDragEvent", { type, x: 500, y: 400, data: { items: [], files, dragOperationsMask: 1 } });
}

/** WebDriver cannot drag a file into a page, so the page is sent the events of such a drag. */
function imitateDrop(page, name, text) {
  return page.evaluate(([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    for (const type of ["dragenter", "dragover", "drop"]) document.elementFromPoint(500, 400).dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
  }, [name, text]);
}

test("a dropped board is played, its names stay text, and a bad file leaves it up", async (t) => {
  const page = await open(t, "web/drop-in/");
  const drop = async (name, text) => {
    await (BROWSER === "chromium" ? dropFile : imitateDrop)(page, name, text);
    await page.locator("#status", { hasText: name }).waitFor();
    return page.locator("#status").textContent();
  };
  const board = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100" onload="window.ran = true">
    <script>window.ran = true</script><image href="elsewhere.png" width="9" height="9"/>
    <path d="M0 0H120L80 100H0Z" fill="teal"><title>&lt;img src=x onerror="window.ran = true"&gt;</title></path>
    <path d="M120 0H200V100H80Z" fill="tan"><title>The East</title></path><text x="130" y="20">East</text></svg>`;
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  assert.equal(await drop("two.svg", board), `two.svg is ready, with 2 objects; the board relies on an image that is not in its folder, "elsewhere.png", which is not supported.`);
  assert.match(await drop("torn.svg", "<svg"), /^torn.svg is not well-formed XML/);
  assert.equal(await drop("photo.png", "\x89PNG"), "photo.png is not an SVG file.");
  await clickOn(page, "img src");
  assert.equal(await focused(page), '<img src=x onerror="window.ran = true">');
  await press(page, "ArrowRight Enter");
  assert.equal(await page.getByRole("button", { pressed: true }).getAttribute("aria-label"), "The East");
  assert.deepEqual([await page.evaluate(() => window.ran), asked, await page.locator("img").count()], [undefined, [], 0]);
});

chromiumTest("by keyboard alone, one shape gives all like it, and their labels go out as a table and come back edited", async (t) => {
  const page = await open(t, "web/drop-in/", { viewport: { width: 390, height: 720 } });
  const status = (words) => page.locator("#status", { hasText: words }).waitFor();
  const choose = (name, text) => page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const seats = [20, 50, 80].map((x) => `<circle cx="${x}" cy="70" r="9"/>`).join("");
  await choose("hall.svg", `<svg viewBox="0 0 100 100"><rect name="Stage" width="100" height="40"/>${seats}</svg>`);
  await status("hall.svg is ready, with 1 object");
  await page.locator("summary").focus();
  await press(page, "Enter Tab Enter");
  await status("Choose one of the 4 shapes");
  await comesToFocus(page, "Choose one shape");
  await press(page, "Tab");
  await comesToFocus(page, "Stage");
  await press(page, "ArrowDown Enter");
  await status("hall.svg is ready, with 3 objects");
  assert.equal(await page.getByRole("textbox", { name: "Selector" }).inputValue(), "circle");

  await page.locator("#download").focus();
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Enter")]);
  const table = readFileSync(await download.path(), "utf8");
  await choose("wrong.csv", "nowhere,Nothing");
  await status("wrong.csv is not used");
  await choose(download.suggestedFilename(), table.replace("place 1", "Aisle"));
  await status("The labels are from hall-labels.csv");
  await comesToFocus(page, "Board");
  await press(page, "Tab");
  await comesToFocus(page, "Aisle");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
  await keepScreenshot(page, "drop-in-mended");
  await mustPassAxe(page);
});

for (const address of ["", ...readdirSync(path.join(target, "web")).filter((name) => !name.includes(".")).map((name) => `${name}/`)]) {
  test(`web/${address} shows, and axe finds nothing`, async (t) => {
    const page = await open(t, `web/${address}`);
    if (address) {
      await showing(page, "svg");
      assert.ok((await page.locator("[data-palpable-node]").count()) >= 9 && (await page.locator("svg path").count()) >= 9);
    }
    await keepScreenshot(page, address.slice(0, -1) || "index");
    await mustPassAxe(page);
  });
}

test("a game from palpable new plays in a page", async (t) => {
  const page = await open(t, "web-new/");
  await press(page, "Tab Enter");
  await showing(page, "svg");
  await comesToFocus(page, "a1, empty");
  await says(page, /Computer takes/);
  assert.equal((await announcements(page)).at(-2), "You take 3 stones from row 1.");
  const { x, y, width } = await page.getByRole("button", { name: "b1" }).boundingBox();
  assert.deepEqual(await colorAt(page, x + width / 2, y + width / 2), [0, 0, 0]);
});

test("the address seats a bot, which plays in the page and keeps its seat after a reload", async (t) => {
  const page = await open(t, "web/conquest/#seed=7&seats=hard,human");
  await says(page, /Computer brings/);
  await page.goto(page.url().split("#")[0]);
  await says(page, /as you left it. Computer to move/);
});
