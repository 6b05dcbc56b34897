import fs from "node:fs";
import zlib from "node:zlib";
import * as rig from "../../tests/ports/harness.js";

const rounds = Number(process.env.ROUNDS ?? 3);
const browser = await rig.launchChromium();
const site = await rig.serveScratch();

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

/** The movers of `./dev bench scripts`. */
function makeScripted() {
  rig.attempt(`${rig.source}/bench/scripts/movers/make-project`, ["Movers", "10000"]);
  return { project: "Movers", level: "Movers", frames: 600 };
}

function makeCrowd() {
  rig.alcove("new", "Crowd", "--template", "shooter");
  fs.copyFileSync(`${rig.source}/bench/crowd/Hunt.lua`, `${rig.scratch}/Crowd/Assets/Hunt.lua`);
  const level = rig.attempt("lua5.4", [`${rig.source}/bench/crowd/level.lua`, "2000", "41"]).stdout;
  rig.write("Crowd/Assets/Levels/Crowd.level.json", level);
  return { project: "Crowd", level: "Crowd", frames: 900 };
}

/** Each platform's `--stats`, for the same headless run of an exported player. */
const runners = {
  Linux(project, flags) {
    rig.alcove("run", project, "--finished", ...flags, "--stats", "stats.json");
    return rig.read("stats.json");
  },
  Wine(project, flags) {
    rig.wine(rig.windowsProgram, "run", project, "--finished", ...flags, "--stats", "stats.json");
    return rig.read("stats.json");
  },
  async Chromium(project, flags) {
    return (await rig.runInBrowser(browser, site, `${project}-web`, ["/game.pack", ...flags, "--stats", "/out"])).out;
  },
};

async function compare({ project, level, frames }) {
  rig.alcove("export", project, `${project}-web`, "--target", "web");
  const flags = ["--headless", "--seed", "1", "--level", level, "--frames", `${frames}`];
  const times = { Linux: [], Wine: [], Chromium: [] };
  for (let round = 0; round < rounds; ++round) {
    for (const [platform, run] of Object.entries(runners))
      times[platform].push(JSON.parse(await run(project, flags)).frameMs.mean);
  }
  const native = median(times.Linux);
  console.log(`${project}: ${native.toFixed(2)} ms a frame on Linux, as the median of ${rounds} runs`);
  console.log(`  Under Wine:  ${(median(times.Wine) / native).toFixed(2)} times that (at most 1.2)`);
  console.log(`  In Chromium: ${(median(times.Chromium) / native).toFixed(2)} times that (at most 2)`);
}

async function measureBlankGame() {
  rig.alcove("new", "Blank");
  for (const target of ["web", "windows"]) rig.alcove("export", "Blank", target, "--target", target);
  const player = `${rig.source}/build/release/share/alcove/players/web`;
  const engine = ["alcove-player.wasm", ...fs.readdirSync(`${player}/page`).map((name) => `page/${name}`)];
  const gzipped = engine.reduce((sum, name) => sum + zlib.gzipSync(rig.read(`${player}/${name}`)).length, 0);
  console.log(`The web engine, gzipped: ${megabytes(gzipped)} (at most 2.5)`);
  console.log(`The blank game's zip for Windows: ${megabytes(rig.read("windows.zip").length)} (at most 8)`);

  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...words) => {
      const made = await instantiate(...words);
      window.memory = Object.values(made.instance.exports).find((each) => each instanceof WebAssembly.Memory);
      return made;
    };
  });
  await page.goto(`${site}/web/index.html`);
  await page.click("#start");
  await page.waitForTimeout(3000);
  const [engineBytes, pageBytes] = await page.evaluate(() => [
    window.memory.buffer.byteLength,
    performance.memory.usedJSHeapSize,
  ]);
  console.log(`The blank game in a browser: ${megabytes(engineBytes + pageBytes)} of memory (at most 128),`);
  console.log(`  of which the engine has ${megabytes(engineBytes)} and the page's scripts the rest`);
}

await compare(makeScripted());
await compare(makeCrowd());
await measureBlankGame();
await browser.close();
