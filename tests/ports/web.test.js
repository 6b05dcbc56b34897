// Exports for the web, played in Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as rig from "./harness.js";
import { probe, soundOf, triangleObj } from "./probe_game.js";

const browser = await rig.launchChromium();
const site = await rig.serveScratch();
after(() => browser.close());

const oddName = `</title><img src=x onerror="Window.hit=1"> & {name} 'Zoë'`;
rig.makeGame("Probe", probe, { name: oddName, version: "1.<2>", touchButtons: [{ key: "E", label: "<Save>" }] });
rig.write("Probe/Assets/Tune.wav", soundOf(120));
rig.alcove("export", "Probe", "probe", "--target", "web");

/** A browser profile of its own, with empty storage. */
async function newPlayer(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 480, height: 320 }, ...options });
  test.after(() => context.close());
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const lines = [];
  page.on("console", (message) => lines.push(message.text()));
  page.on("pageerror", (error) => lines.push(`page error: ${error.message}`));
  page.on("dialog", (dialog) => dialog.accept());
  const next = (pattern) => rig.nextLine(lines, pattern);
  const start = async (folder = "probe") => {
    await page.goto(`${site}/${folder}/index.html`);
    await (options.hasTouch ? page.tap("#start") : page.click("#start"));
  };
  /** What the probe says of itself in a frame that is still to come. */
  const state = async () => {
    lines.length = 0;
    await next(/^state /);
    return JSON.parse((await next(/^state (.*)/))[1]);
  };
  return { context, page, lines, next, start, state };
}

const isLocked = (page) => page.evaluate(() => Boolean(document.pointerLockElement));
const textOf = (page, selector, pattern) =>
  rig.until(`${pattern}`, async () => pattern.test(await page.textContent(selector)) && page.isVisible(selector));

test("the zip has index.html at its root, and the name stays text", async (t) => {
  assert.match(rig.attempt("unzip", ["-Z1", "probe.zip"]).stdout, /^index\.html$/m);
  const { page } = await newPlayer(t);
  await page.goto(`${site}/probe/index.html`);
  await page.waitForSelector("#start");
  await page.screenshot({ path: `${rig.screenshots}/web-start.png` });
  assert.deepEqual([await page.title(), await page.textContent("h1")], [oddName, oddName]);
  assert.equal(await page.textContent("#version"), "1.<2>");
  assert.equal(await page.locator("img").count(), 1);
});

test("it plays by keys and mouse inside another site's frame", async (t) => {
  const { page, state, next } = await newPlayer(t);
  const frameTag = `<iframe src="${site}/probe/index.html" width="400" height="200" allow="fullscreen"></iframe>`;
  rig.write("host.html", frameTag);
  await page.goto(`${site.replace("127.0.0.1", "localhost")}/host.html`);
  const frame = await rig.until("the frame", () => page.frames()[1]);
  await frame.click("#start");
  await next(/^started/);
  await frame.click("#canvas");
  await rig.until("the mouse is locked", () => isLocked(frame));
  const before = await state();
  assert.equal(before.aspect, 2);

  await page.keyboard.down("w");
  await rig.until("walking", async () => (await state()).z > before.z + 5);
  await page.keyboard.up("w");
  await page.mouse.move(300, 130, { steps: 4 });
  await rig.until("turning", async () => (await state()).turned > before.turned);
});

test("the game waits when the browser frees the mouse, until a click", async (t) => {
  const { page, start, lines, next, state } = await newPlayer(t);
  await start();
  await page.click("#canvas");
  await rig.until("the mouse is locked", () => isLocked(page));
  // A player who is asked before the tab closes may choose to stay.
  assert.equal(await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), false);
  await state();
  await page.evaluate(() => document.exitPointerLock());
  await next(/^escape/);
  await sleep(300);
  lines.length = 0;
  await sleep(500);
  assert.deepEqual(lines, []);
  await page.click("#canvas");
  await state();
});

test("it follows the page's size and density, and goes full screen", async (t) => {
  const { page, start, state } = await newPlayer(t, { deviceScaleFactor: 2, viewport: { width: 240, height: 160 } });
  await start();
  const pixels = () => page.evaluate(() => [window.canvas.width, window.canvas.height]);
  assert.deepEqual([(await state()).aspect, await pixels()], [1.5, [480, 320]]);
  await page.setViewportSize({ width: 200, height: 200 });
  await rig.until("the new shape", async () => (await state()).aspect === 1);
  assert.deepEqual(await pixels(), [400, 400]);
  await page.keyboard.press("f");
  await rig.until("full screen", async () => (await state()).isFullScreen);
});

test("it draws what Linux draws, with converted models, also after losing its context", async (t) => {
  rig.makeGame("Still", `function Start() Cursor.lockState = CursorLockMode.None Debug.Print("started") end`);
  for (const [file, text] of Object.entries(triangleObj)) rig.write(`Still/Assets/${file}`, text);
  rig.changeJson("Still/Assets/Levels/Start.level.json", (level) => {
    const place = { type: "Transform", position: [64, 0, 90], scale: [30, 30, 30] };
    level.entities[1] = { components: [place, { type: "Model", fileName: "Shape.obj" }] };
  });
  rig.alcove("run", "Still", "--headless", "--frames", "60", "--size", "480x320", "--screenshot", "linux.png");
  rig.alcove("export", "Still", "still", "--target", "web");
  const { page, start, lines } = await newPlayer(t);
  await start("still");
  const look = (name) => page.screenshot({ path: `${rig.screenshots}/${name}.png`, style: "#tools { display: none }" });
  const looksAsOnLinux = async (name) => rig.differenceOf(await look(name), rig.read("linux.png")) < 0.5;
  await rig.until("the same picture", () => looksAsOnLinux("web-model"));

  const losing = await page.evaluateHandle(() => window.canvas.getContext("webgl2").getExtension("WEBGL_lose_context"));
  await losing.evaluate((extension) => extension.loseContext());
  await textOf(page, "#notice", /reset the graphics/);
  assert.ok(!(await looksAsOnLinux("web-lost")));
  await losing.evaluate((extension) => extension.restoreContext());
  await rig.until("the same picture again", () => looksAsOnLinux("web-restored"));
  assert.deepEqual(
    lines.filter((line) => /cannot use|page error/.test(line)),
    [],
  );
});

test("it stands still in a hidden tab", async (t) => {
  const { page, start, state, lines } = await newPlayer(t);
  // A headless browser never hides a tab.
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await start();
  await state();
  await page.evaluate(setHidden, true);
  await sleep(200);
  lines.length = 0;
  await sleep(500);
  assert.deepEqual(lines, []);
  await page.evaluate(setHidden, false);
  await state();
});

test("saves last, apart for each game, and the last run's recording replays on Linux", async (t) => {
  rig.makeGame("Other", probe, { name: oddName });
  rig.write("Other/Assets/Tune.wav", soundOf(1));
  rig.alcove("export", "Other", "other", "--target", "web");
  const { page, start, next, state } = await newPlayer(t);
  await start();
  await next(/^started with 0/);
  await page.keyboard.press("e");
  await next(/^saved 1/);
  await start("other");
  await next(/^started with 0/);
  await start();
  await next(/^started with 1/);
  await page.keyboard.down("w");
  await rig.until("some play", async () => (await state()).time > 6.5);

  await page.reload();
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#recording")]);
  await download.saveAs(`${rig.scratch}/report.replay`);
  const { stdout, stderr } = rig.alcove("replay", "Probe", "report.replay", "--headless");
  assert.match(stdout, /^started with 1/);
  assert.match(stderr, /([1-9]\d+) of \1 frames replayed with no difference/);
  assert.doesNotMatch(stderr, /since the recording was made/);
});

test("a quick save does not reload the page, and is loaded at the next visit", async (t) => {
  const script = `${probe}\nfunction OnGameLoaded() Debug.Print("loaded at " .. GameTime.time) end`;
  rig.makeGame("Quick", script, { quickSaveKey: "F5", quickLoadKey: "F9" });
  rig.write("Quick/Assets/Tune.wav", soundOf(1));
  rig.alcove("export", "Quick", "quick", "--target", "web");
  const { page, start, next, state } = await newPlayer(t);
  await start("quick");
  await rig.until("some play", async () => (await state()).time > 2);
  await page.evaluate(() => addEventListener("keydown", (key) => console.log(`taken ${key.defaultPrevented}`)));
  await page.keyboard.press("F5");
  await next(/^taken true/);
  await state();
  await start("quick");
  await next(/^started/);
  await page.keyboard.press("F9");
  assert.ok(Number((await next(/^loaded at (.*)/))[1]) > 2);
});

test("full storage is said, and the save is stored once there is room", async (t) => {
  const { context, page, start, next } = await newPlayer(t);
  const tools = await context.newCDPSession(page);
  await tools.send("Storage.overrideQuotaForOrigin", { origin: site, quotaSize: 20_000 });
  await start();
  await next(/^started with 0/);
  await page.keyboard.press("b");
  await textOf(page, "#notice", /storage is full/);
  await tools.send("Storage.overrideQuotaForOrigin", { origin: site });
  await rig.until("room", async () => !/storage/.test(await page.textContent("#notice")));
  await start();
  await next(/^started with 1/);
});

test("a long sound is not waited for, and is heard once it has come", async (t) => {
  const { page, start, next, state } = await newPlayer(t);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/*.sound", (route) => held.then(() => route.continue()));
  await page.addInitScript(() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
      window.meter = connect.call(this, this.context.createAnalyser());
      return connect.call(this, to);
    };
  });
  const loudness = () =>
    page.evaluate(() => {
      const samples = new Float32Array(1024);
      window.meter?.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    });
  await start();
  await next(/^started/);
  await page.keyboard.press("m");
  await next(/^playing/);
  await state();
  assert.equal(await loudness(), 0);
  release();
  await rig.until("sound", async () => (await loudness()) > 0.1);
});

test("a touch screen has a stick, looking and the project's buttons", async (t) => {
  const { context, page, start, next, state } = await newPlayer(t, { hasTouch: true, isMobile: true });
  const tools = await context.newCDPSession(page);
  const touch = (type, ...touchPoints) => tools.send("Input.dispatchTouchEvent", { type, touchPoints });
  await start();
  const before = await state();
  await page.screenshot({ path: `${rig.screenshots}/web-touch.png` });
  const stick = await page.locator("#stick").boundingBox();
  const thumb = { id: 1, x: stick.x + stick.width / 2, y: stick.y + 10 };
  await touch("touchStart", thumb);
  await rig.until("walking", async () => (await state()).z > before.z + 5);
  await touch("touchStart", thumb, { id: 2, x: 280, y: 100 });
  await touch("touchMove", thumb, { id: 2, x: 340, y: 100 });
  await rig.until("turning", async () => (await state()).turned > 0);
  await touch("touchEnd");
  await rig.until("the key is let go", async () => !(await state()).isWalking);
  await page.getByText("<Save>").tap();
  await next(/^saved 1/);
  assert.ok(!(await isLocked(page)));
});

test("a gamepad reaches the game", async (t) => {
  const { page, start, state } = await newPlayer(t);
  // A headless browser has no devices, so its list of them is given one.
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === 0, value: Number(index === 0) }));
    const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [{ ...pad, timestamp: performance.now() }];
    window.pad = pad;
  });
  await start();
  const before = await state();
  await page.evaluate(() => (window.pad.axes[1] = -1));
  await rig.until("walking", async () => (await state()).z > before.z + 5);
});

test("a game that quits offers to play again", async (t) => {
  const { page, start, next } = await newPlayer(t);
  await start();
  await next(/^started/);
  await page.keyboard.press("x");
  await textOf(page, "#start", /Play again/);
});

test("what keeps a game from starting is said on the page", async (t) => {
  const { page } = await newPlayer(t);
  for (const [pattern, answer, message] of [
    ["**/*.pack", (route) => route.fulfill({ status: 404 }), /\.pack could not be downloaded: the server answered 404/],
    ["**/*.wasm", (route) => route.abort(), /\.wasm could not be downloaded: the connection failed/],
    ["**/*.wasm", (route) => route.fulfill({ body: "short" }), /cut short/],
    ["**/saves.js", (route) => route.abort(), /could not be downloaded/],
  ]) {
    await page.route(pattern, answer);
    await page.goto(`${site}/probe/index.html`);
    await textOf(page, "#failure", message);
    await page.unroute(pattern);
  }

  const old = await rig.launchChromium("--disable-webgl2");
  t.after(() => old.close());
  const oldPage = await old.newPage();
  await oldPage.goto(`${site}/probe/index.html`);
  await textOf(oldPage, "#failure", /needs WebGL 2/);
  await oldPage.screenshot({ path: `${rig.screenshots}/web-failure.png` });
});

test("`alcove run --target web` serves the project as it is at each visit", async (t) => {
  rig.makeGame("Served", `Debug.Print("first")`);
  const servers = [0, 1].map(() => rig.launch(t, rig.linuxProgram, ["run", "Served", "--target", "web"]));
  const addresses = [];
  for (const { lines } of servers) addresses.push((await rig.nextLine(lines, /http:\/\/127\.0\.0\.1:\d+\//))[0]);
  assert.notEqual(addresses[0], addresses[1]);
  const { page, next } = await newPlayer(t);
  for (const word of ["first", "second"]) {
    rig.write("Served/Assets/Probe.lua", `Debug.Print("${word}")`);
    await page.goto(addresses[0]);
    await page.click("#start");
    await next(new RegExp(`^${word}$`));
  }
  rig.write("Served/Assets/Probe.lua", "function (");
  assert.match(await (await fetch(addresses[0])).text(), /Probe\.lua:1/);
  for (const { child, ended } of servers) {
    child.kill("SIGINT");
    assert.equal(await ended, 0);
  }
  assert.deepEqual(
    fs.readdirSync(`${rig.scratch}/Served`).filter((name) => name.includes("export")),
    [],
  );
});
