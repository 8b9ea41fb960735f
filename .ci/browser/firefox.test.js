// Playwright drives only its own build of Firefox, so Debian's is driven by Puppeteer.

import { join } from "node:path";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { HOME } from "./server.js";

/** Whatever is not for loopback goes to the site's own server as to a proxy, and gets nothing. */
const OFFLINE = {
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": Number(new URL(HOME).port),
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": Number(new URL(HOME).port),
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

test("a level is won in Firefox, and its medal outlasts a reload", async (t) => {
  const extraPrefsFirefox = { ...OFFLINE, "webgl.force-enabled": true, "media.autoplay.default": 5 };
  const browser = await launch({ browser: "firefox", executablePath: process.env.FIREFOX, headless: false, extraPrefsFirefox });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const expect = (/** @type {string} */ text) => page.waitForFunction((it) => document.title.includes(it), {}, text);
  const start = async () => {
    await page.goto(HOME);
    await page.waitForSelector("#curtain", { hidden: true });
    await page.keyboard.press("Enter");
  };
  await start();
  await expect("First Steps - turn 0 - par 12 turns");
  const keys = /** @type {const} */ ({ U: "ArrowUp", D: "ArrowDown", R: "ArrowRight" });
  for (const way of "RRDDDRRUUURR") await page.keyboard.press(keys[/** @type {keyof typeof keys} */ (way)]);
  await expect("3 stars");
  await page.screenshot({ path: join(process.env.SCREENSHOTS ?? "", "firefox.png") });
  await start();
  await expect("3 stars");
});
