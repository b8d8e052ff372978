// The address's fragment becomes the game's arguments: #presenter=egui&computer is --presenter=egui --computer.
// The query is left alone, since sites add their own to a shared link.
const place = /** @type {HTMLElement} */ (document.querySelector("[data-palpable]"));
place.dataset.fragment = location.hash.slice(1);
try {
  /** @type {{ default: () => Promise<unknown> }} */
  const game = await import(new URL("game.js", location.href).href);
  await game.default();
} catch (error) {
  if (!place.querySelector("[role=alert]")) {
    const notice = Object.assign(document.createElement("p"), { role: "alert" });
    notice.textContent = `The game could not be loaded. It must be served over HTTP. ${error}`;
    place.replaceChildren(notice);
  }
}
