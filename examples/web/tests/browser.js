// Real Chromium, on folders served by the playground's own server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const TARGET = fileURLToPath(new URL("../target", import.meta.url));
export const DESKTOP = { viewport: { width: 1200, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const PATIENCE_MILLIS = 120_000;

function findChromium() {
  const inPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? inPath.find(existsSync);
  assert.ok(found, "put chromium on PATH, or name it in CHROMIUM");
  return found;
}

/**
 * Serves `target/<folder>`, and returns a form of `test` that is given a page open at `address`.
 * A console error, an uncaught exception or a request to another origin fails that test.
 */
export async function testsOf(folder) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu"],
  });
  const stdio = ["ignore", "pipe", "inherit"];
  const server = spawn(join(TARGET, "debug/site"), ["serve", join(TARGET, folder), "0"], { stdio });
  after(() => Promise.all([server.kill(), browser.close()]));
  const lines = createInterface(server.stdout);
  const [greeting] = await once(lines, "line", { signal: AbortSignal.timeout(PATIENCE_MILLIS) });
  const [origin] = greeting.match(/http:\/\/127\.0\.0\.1:\d+\//);

  return (name, address, body, device = DESKTOP) =>
    test(name, async () => {
      const context = await browser.newContext(device);
      context.setDefaultTimeout(PATIENCE_MILLIS);
      const faults = [];
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("weberror", (event) => faults.push(event.error().message));
      context.on(
        "request",
        (request) => request.url().startsWith(origin) || faults.push(request.url()),
      );
      try {
        const page = await context.newPage();
        await page.goto(origin + address);
        await body(page);
      } finally {
        await context.close();
        assert.deepEqual(faults, []);
      }
    });
}
