/* global document */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { chromium } from "playwright-core";

import { cleanUp, folder, run, start } from "./souk.js";

const link = /http:\/\/127\.0\.0\.1:\d+\/\?token=\w+(?=\s)/;
const hostile = `</p><img src=x onerror="document.title='taken'"><script>document.title='taken'</script>\u202e${"W".repeat(90)}`;

let browser;

before(async () => {
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    // The one name that resolves plays a stranger's, pointed at loopback.
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP rebound.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
});

after(() => Promise.all([browser.close(), cleanUp()]));

// visit opens url in a new profile. When the test ends, the page must have kept to its origin and its policy.
async function visit(t, url) {
  const page = await browser.newPage({ viewport: { width: 1240, height: 800 } });
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(`asked for ${request.url()}`);
    if (request.headers().referer) faults.push(`sent a Referer to ${request.url()}`);
  });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return { page, status: (await page.goto(url)).status() };
}

const shows = (page, selector, hasText) => page.locator(selector).filter({ hasText }).first().waitFor();

// photograph also checks that nothing is cut off, at either width.
async function photograph(page, name) {
  for (const [shape, width, colorScheme] of [["wide", 1240, "light"], ["dark", 1240, "dark"], ["narrow", 360, "light"]]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: join(process.env.OUT, `${name}-${shape}.png`), fullPage: true });
    const cut = await page.evaluate(() =>
      [...document.querySelectorAll("html, section")].filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.id || e.tagName),
    );
    assert.deepEqual(cut, [], `too wide for ${width}px`);
  }
}

describe("souk", { concurrency: true }, () => {
  describe("ui", { concurrency: false }, () => {
    const config = ["--config", "net/buyer.toml"];
    let devnet, ui, shop;

    before(async () => {
      devnet = await start(/^ready/m, "devnet", "--dir", "net");
      shop = JSON.parse(readFileSync(join(folder, "net/devnet.json"))).urls.shop;
      ui = await start(link, "ui", ...config);
    });

    test("shows nothing without the token", async (t) => {
      for (const url of [new URL("/", ui.match).href, `${ui.match}X`]) {
        const { page, status } = await visit(t, url);
        assert.equal(status, 401);
        await shows(page, "h1", "needs its token");
        assert.equal(await page.locator("section").count(), 0);
      }
    });

    test("refuses another host name, even with the token", async (t) => {
      const { page, status } = await visit(t, ui.match.replace("127.0.0.1", "rebound.test"));
      assert.equal(status, 403);
      assert.equal(await page.locator("section").count(), 0);
    });

    test("has empty states, hides the token, and survives a reload", async (t) => {
      const { page } = await visit(t, ui.match);
      await shows(page, "#tasks", "No task is open");
      await shows(page, "#attention", "Nothing needs you");
      await page.locator(".pending").first().waitFor({ state: "detached" });
      await photograph(page, "empty");
      assert.doesNotMatch(page.url(), /token/);
      assert.deepEqual(await page.context().cookies(), []);
      await page.reload();
      await shows(page, "#balances", "USDC");
    });

    test("follows other processes, and a stranger's text stays text", async (t) => {
      const { page } = await visit(t, ui.match);
      await run("pay", `${shop}/item`, "--yes", ...config);
      await shows(page, "#profit tfoot", "−$0.01");
      await assert.rejects(run("pay", `${shop}/item`, "--yes", "--set", "budget.approve_above=0.001", ...config), /approve/);
      await run("pause", hostile, ...config);
      await shows(page, "#attention", "souk approvals approve");
      await shows(page, "#attention", `<img src=x onerror="document.title='taken'"><script>`);
      assert.doesNotMatch(await page.locator("#attention").textContent(), /\u202e/);
      assert.equal(await page.locator("main img, main script").count(), 0);
      assert.equal(await page.title(), "(2) buyer · Souk");
      await photograph(page, "attention");
    });

    test("outlives the platforms, and says when it has stopped", async (t) => {
      const { page } = await visit(t, ui.match);
      await devnet.stop();
      await shows(page, "#balances .failure", "Unavailable");
      await shows(page, "#tasks .failure", "Unavailable");
      await shows(page, "#payments", "/item");
      await photograph(page, "down");
      assert.equal(await ui.stop(), 0);
      await page.locator("#offline").waitFor();
      assert.equal(ui.stderr, "");
    });
  });

  test("demo --ui shows the bots at work", async (t) => {
    const demo = await start(link, "demo", "--ui");
    const { page } = await visit(t, demo.match);
    await shows(page, "#negotiations", "Job 6");
    await shows(page, "#matches", /won|lost|drawn/);
    await shows(page, "#tasks", "active, as worker");
    await shows(page, "#profit .gain", "$");
    await photograph(page, "demo");
    await page.getByRole("link", { name: "poster" }).click();
    await shows(page, "#tasks", "as poster");
    assert.equal(await demo.stop(), 0, demo.stderr);
  });
});
