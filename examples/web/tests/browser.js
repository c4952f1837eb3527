// A real browser, on folders served by the playground's own server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const TARGET = fileURLToPath(new URL("../target", import.meta.url));
const BROWSER = process.env.PLAYGROUND_BROWSER ?? "chromium";
export const IS_FIREFOX = BROWSER === "firefox";
export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: !IS_FIREFOX,
};
const PATIENCE_MILLIS = 120_000;

function find(variable, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const inPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? inPath.find(existsSync);
  assert.ok(found, `put ${names[0]} on PATH, or name it in ${variable}`);
  return found;
}

function launch() {
  // This channel drives an ordinary Firefox, over WebDriver BiDi.
  if (IS_FIREFOX)
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: find("FIREFOX", "firefox", "firefox-esr"),
    });
  assert.equal(BROWSER, "chromium", "PLAYGROUND_BROWSER is chromium or firefox");
  return chromium.launch({ executablePath: find("CHROMIUM", "chromium"), args: ["--disable-gpu"] });
}

// They all run to the end, so that no port is given out twice.
const servers = [];
after(() => servers.forEach((server) => server.kill()));

async function serve(folder) {
  const stdio = ["ignore", "pipe", "inherit"];
  const server = spawn(join(TARGET, "debug/site"), ["serve", join(TARGET, folder), "0"], { stdio });
  servers.push(server);
  const lines = createInterface(server.stdout);
  const [greeting] = await once(lines, "line", { signal: AbortSignal.timeout(PATIENCE_MILLIS) });
  return greeting.match(/http:\/\/127\.0\.0\.1:\d+\//)[0];
}

/**
 * Returns a form of `test` that is given a page of `target/<folder>`, open at `address`. A console
 * error, an uncaught exception or a request to another origin fails that test, unless it matches
 * `expected`.
 *
 * Opening a window costs more than most tests, so those of one `device` share it. Each has a server
 * of its own, and so an origin with empty storage.
 */
export async function testsOf(folder, expected) {
  const browser = await launch();
  after(() => browser.close());
  const pages = new Map();
  let origin, faults;

  async function open(device) {
    const context = await browser.newContext(device);
    context.setDefaultTimeout(PATIENCE_MILLIS);
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (event) => faults.push(event.error().message));
    context.on(
      "request",
      (request) => request.url().startsWith(origin) || faults.push(request.url()),
    );
    return context.newPage();
  }

  return (name, address, body, device = LAPTOP) =>
    test(name, async () => {
      [origin, faults] = [await serve(folder), []];
      if (!pages.has(device)) pages.set(device, await open(device));
      const page = pages.get(device);
      try {
        await page.goto(origin + address);
        await body(page);
      } finally {
        const unexpected = faults.filter((fault) => !expected?.test(fault));
        for (const other of page.context().pages()) if (other !== page) await other.close();
        await page.goto("about:blank");
        assert.deepEqual(unexpected, []);
      }
    });
}
