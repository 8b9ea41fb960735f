// Serves the site on loopback, and visits it in headless Chromium.
// The page's title says how the game stands, so that is what is checked.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

const { SITE = "", SCREENSHOTS = "", CHROMIUM } = process.env;
const PATIENCE_MILLISECONDS = 90_000;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

// The site is served from a folder, as it would be on most hosts.
const server = createServer(async (request, response) => {
  const path = new URL(request.url ?? "", "http://127.0.0.1").pathname.replace(/^\/wood\//, "") || "index.html";
  const bytes = await readFile(join(SITE, path)).catch(() => undefined);
  response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
  response.end(bytes);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
export const HOME = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/wood/`;

const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
after(async () => {
  await browser.close();
  server.close();
});

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
// An emulated pixel ratio does not reach the canvas's own measurements, so it stays at 1.
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

export class Visitor {
  /**
   * Someone with a browser of their own, who leaves when the test ends. A script error fails it.
   * @param {import("node:test").TestContext} test
   * @param {import("playwright-core").BrowserContextOptions} device
   * @returns {Promise<Visitor>}
   */
  static async arrive(test, device) {
    const context = await browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    const page = await context.newPage();
    /** @type {Error[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    test.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    return new Visitor(page);
  }

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @returns {Promise<Visitor>} the same person, with the site open in another tab */
  async inNewTab() {
    const tab = new Visitor(await this.page.context().newPage());
    await tab.load();
    return tab;
  }

  /**
   * @param {string} path
   * @returns {Promise<string>} the game's file, once it exists
   */
  async stored(path) {
    const found = await this.page.waitForFunction((key) => localStorage.getItem(key), `ghostwood/${path}`);
    return (await found.jsonValue()) ?? "";
  }

  /** @param {string} [address] */
  async load(address = HOME) {
    await this.page.goto(address);
    await this.page.locator("#curtain").waitFor({ state: "hidden" });
  }

  /** @param {string} text */
  async expect(text) {
    await this.page.waitForFunction((wanted) => document.title.includes(wanted), text).catch(async () => {
      await this.screenshot("failure");
      assert.fail(`expected '${text}' in the title, which is '${await this.page.title()}'`);
    });
  }

  /** @param {string} keys with spaces between */
  async press(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key.replace(/^(Up|Down|Left|Right)$/, "Arrow$1"));
  }

  /** @param {string} text */
  async paste(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.press("Control+v");
  }

  /**
   * @param {[number, number]} from
   * @param {[number, number]} to
   */
  async swipe([x, y], [toX, toY]) {
    const touch = await this.page.context().newCDPSession(this.page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: toX, y: toY }] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Lets the game draw, as a tap needs what it lands on to have been laid out. */
  async settle() {
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 8; frame += 1) await new Promise(requestAnimationFrame);
    });
  }

  /** @param {string} name */
  async screenshot(name) {
    await this.settle();
    await this.page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
  }
}
