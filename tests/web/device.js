// What Playwright has no words for: a change of pixel ratio, and fingers that stay down.
import { BROWSER } from "./browser.js";

async function chromiumDevice(page) {
  const cdp = await page.context().newCDPSession(page);
  const touch = (type, points) => cdp.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  return {
    setScreen: (width, height, deviceScaleFactor) => cdp.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor, mobile: false }),
    putFingers: (points) => touch("touchStart", points),
    moveFingers: (points) => touch("touchMove", points),
    liftFingers: () => touch("touchEnd", []),
  };
}

function firefoxDevice(page) {
  // Playwright offers no way to its WebDriver BiDi session but through private fields, so its version is pinned.
  const session = page._connection.toImpl(page).delegate._session;
  const context = session.sessionId;
  /** Gives each finger its list of actions. */
  const touch = (lists) => {
    const actions = lists.map((actions, finger) => ({ type: "pointer", id: `finger ${finger}`, parameters: { pointerType: "touch" }, actions }));
    return session.send("input.performActions", { context, actions });
  };
  const moveTo = ([x, y]) => ({ type: "pointerMove", x, y });
  let down = [];
  return {
    setScreen: (width, height, devicePixelRatio) => session.send("browsingContext.setViewport", { context, viewport: { width, height }, devicePixelRatio }),
    putFingers(points) {
      down = points;
      return touch(points.map((point) => [moveTo(point), { type: "pointerDown", button: 0 }]));
    },
    moveFingers: (points) => touch(points.map((point) => [moveTo(point)])),
    liftFingers: () => touch(down.map(() => [{ type: "pointerUp", button: 0 }])),
  };
}

/** The screen that a page is on. Points are `[x, y]` in the page, one for each finger. */
export const deviceOf = { chromium: chromiumDevice, firefox: firefoxDevice }[BROWSER];
