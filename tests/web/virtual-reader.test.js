// Guidepup's virtual screen reader works from the ARIA specifications and knows nothing of this project.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { comesToFocus, open } from "./browser.js";

/** What the virtual reader says as it is moved from the top of the page to the bottom. */
async function readFromTop(page) {
  const source = await readFile(new URL(import.meta.resolve("@guidepup/virtual-screen-reader/browser.js")));
  return page.evaluate(async (address) => {
    const { virtual } = await import(address);
    document.activeElement.blur();
    await virtual.start({ container: document.body });
    for (let step = 0; step < 2000 && (await virtual.lastSpokenPhrase()) !== "end of document"; step++) await virtual.next();
    const said = await virtual.spokenPhraseLog();
    await virtual.stop();
    return said;
  }, `data:text/javascript;base64,${source.toString("base64")}`);
}

const FILES = [..."abcdefgh"];
const RANKS = [..."87654321"];
/** The board after 1. e4 d5 2. exd5, from rank 8 down. White is in capitals. */
const POSITION = ["rnbqkbnr", "ppp.pppp", "........", "...P....", "........", "........", "PPPP.PPP", "RNBQKBNR"];
const PIECES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
const MOVES = ["White pawn e2 to e4.", "Black pawn d7 to d5.", "White pawn from e4 takes pawn on d5."];

function squareName(file, rank) {
  const letter = POSITION[RANKS.indexOf(rank)][FILES.indexOf(file)];
  if (letter === ".") return `${file}${rank}, empty`;
  const side = letter in PIECES ? "black" : "white";
  return `${file}${rank}, ${side} ${PIECES[letter.toLowerCase()]}`;
}

/** What is said after one phrase and before another. */
function between(said, first, last) {
  const start = said.indexOf(first);
  const end = said.indexOf(last, start);
  assert.ok(start >= 0 && end > start, `"${first}" and then "${last}" in:\n${said.join("\n")}`);
  return said.slice(start + 1, end);
}

/** The items of the list that follows a heading. */
function listUnder(said, heading) {
  return between(said, `heading, ${heading}, level 2`, "end of list").filter((phrase) => !/^(list$|listitem|end of listitem)/.test(phrase));
}

test("a virtual screen reader reads a game of chess from top to bottom", async (t) => {
  const page = await open(t, "web/chess/");
  for (const square of ["e2", "e4", "d7", "d5", "e4", "d5"]) await page.getByRole("button", { name: `${square},` }).click();
  await comesToFocus(page, "d5, white pawn");
  const said = await readFromTop(page);
  assert.deepEqual([said[0], said.at(-1)], ["document", "end of document"]);

  const game = between(said, "application, Chess", "end of application, Chess");
  assert.deepEqual(between(game, "group, Board", "end of group, Board"), RANKS.flatMap((rank) => FILES.map((file) => `button, ${squareName(file, rank)}`)));
  assert.deepEqual(between(game, "group, Chess", "group, Moves"), [
    "note, Black to move",
    "button, Undo",
    "button, Redo, There is no move to make again, disabled",
    "button, Turn board",
    "button, New game",
    "button, Players and options",
    "textbox, Type a move",
  ]);

  const text = between(said, "end of application, Chess", "end of document");
  const headings = text.filter((phrase) => phrase.startsWith("heading, ")).map((phrase) => phrase.split(", ")[1]);
  assert.deepEqual(headings, ["Status", "Latest news", "Board", "Chess", "Moves", "On the board", "Log"]);
  assert.deepEqual(listUnder(text, "Status"), ["Black to move", "Nothing selected"]);
  assert.deepEqual(listUnder(text, "Latest news"), MOVES.slice(-1));
  assert.deepEqual(listUnder(text, "Log").slice(1), MOVES);
  assert.ok(listUnder(text, "On the board").includes("black pawn: a7, b7, c7, e7, f7, g7, h7"));

  const cells = between(text, "table, Board", "end of table, Board").filter((phrase) => /^(columnheader|rowheader|cell), /.test(phrase));
  const row = (rank) => [`rowheader, ${rank}`, ...FILES.map((file) => `cell, ${squareName(file, rank)}`)];
  assert.deepEqual(cells, [...FILES.map((file) => `columnheader, ${file}`), ...RANKS.flatMap(row)]);
});
