// Runs before a page's own scripts, and watches from outside what games hold and announce.
(() => {
  const listeners = [];
  const { addEventListener, removeEventListener } = EventTarget.prototype;
  const isOwn = () => new Error().stack.includes("game.js");
  EventTarget.prototype.addEventListener = function (type, listener, options) {
    if (isOwn()) listeners.push({ target: this, type, listener });
    return addEventListener.call(this, type, listener, options);
  };
  EventTarget.prototype.removeEventListener = function (type, listener, options) {
    const at = listeners.findIndex((known) => known.target === this && known.type === type && known.listener === listener);
    if (at >= 0) listeners.splice(at, 1);
    return removeEventListener.call(this, type, listener, options);
  };

  const observers = new Set();
  const webgl = new Set();
  const devices = [];
  const audio = new Set();
  const kinds = new WeakMap();
  const after = (owner, name, note) => {
    const original = owner[name];
    owner[name] = function (...given) {
      const result = original.apply(this, given);
      note(this, result, ...given);
      return result;
    };
  };
  after(ResizeObserver.prototype, "observe", (observer) => observers.add(observer));
  after(ResizeObserver.prototype, "disconnect", (observer) => observers.delete(observer));
  after(HTMLCanvasElement.prototype, "getContext", (canvas, context, kind) => {
    if (context) kinds.set(canvas, kind);
    if (context instanceof WebGL2RenderingContext) webgl.add(context);
  });
  after(AudioContext.prototype, "createBufferSource", (context) => audio.add(context));
  after(AudioContext.prototype, "close", (context) => audio.delete(context));
  const destroy = window.GPUDevice?.prototype.destroy;
  if (window.GPUAdapter) {
    after(window.GPUAdapter.prototype, "requestDevice", (_, device) => device.then((device) => devices.push(device)));
    after(window.GPUDevice.prototype, "destroy", (device) => devices.splice(devices.indexOf(device), 1));
  }

  // Each announcement is a new child of a live region.
  window.announcements = [];
  new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
      if (target.matches?.("[aria-live=polite], [aria-live=assertive]")) window.announcements.push(...[...addedNodes].map((node) => node.textContent.trim()));
    }
  }).observe(document, { childList: true, subtree: true });

  const count = (selector) => document.querySelectorAll(selector).length;
  window.census = () => ({
    roots: count("[data-palpable-game]"),
    pictures: count("svg"),
    canvases: count("canvas"),
    contexts: [...webgl].filter((context) => !context.isContextLost()).length + devices.length + audio.size,
    listeners: listeners.length + observers.size,
  });
  window.kindOf = (canvas) => kinds.get(canvas);
  window.loseContexts = () => {
    webgl.forEach((context) => context.getExtension("WEBGL_lose_context")?.loseContext());
    devices.forEach((device) => destroy.call(device));
  };
  window.painted = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
})();
