// One recording must give the same hash in every frame on Linux, under Wine and in a browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import * as rig from "./harness.js";

const browser = await rig.launchChromium();
const site = await rig.serveScratch();
after(() => browser.close());

/** Replays it on each platform, and returns what was printed on Linux. */
async function replayEverywhere(project, recording) {
  const hashed = `${project}.replay`;
  const linux = rig.alcove("replay", project, recording, "--headless", "--record", hashed, "--hash-every-frame");
  const verdict = linux.stderr.match(/(\d+) of \1 frames replayed with no difference, to the state \w+/)[0];
  rig.alcove("export", project, `${project}-web`, "--target", "web");
  const words = ["replay", "/game.pack", "/run.replay", "--headless"];
  const others = {
    windows: rig.attempt(rig.wineScript, [rig.windowsProgram, "replay", project, hashed, "--headless"]),
    web: await rig.runInBrowser(browser, site, `${project}-web`, words, { "/run.replay": hashed }),
  };
  for (const [platform, outcome] of Object.entries(others)) {
    assert.equal(outcome.stdout, linux.stdout, platform);
    assert.ok(outcome.stderr.includes(verdict), `${platform}: ${outcome.stderr}`);
    assert.doesNotMatch(outcome.stderr, /since the recording was made/, platform);
    assert.equal(outcome.status, 0, platform);
  }
  return linux.stdout;
}

test("the pinned recording replays everywhere", async () => {
  fs.cpSync(`${rig.source}/tests/game/pinned`, `${rig.scratch}/Pinned`, { recursive: true });
  rig.changeJson("Pinned/alcove.json", (manifest) => (manifest.name = "Pinned"));
  await replayEverywhere("Pinned", "Pinned/Tests/walk.replay");
});

test("scripts see the same numbers, texts, files and limits everywhere", async () => {
  rig.makeGame("Probe", fs.readFileSync(`${rig.source}/tests/ports/probe.lua`));
  rig.write("Probe/Assets/Zoë/Module.lua", "Global.loads = (Global.loads or 0) + 1");
  rig.alcove("run", "Probe", "--headless", "--frames", "30", "--record", "first.replay");
  assert.match(await replayEverywhere("Probe", "first.replay"), /^the probe is done$/m);
});

test("a game that is saved on Linux with waiting coroutines goes on everywhere", async () => {
  fs.cpSync(`${rig.source}/tests/promises/game-1`, `${rig.scratch}/Kept`, { recursive: true });
  rig.alcove("run", "Kept", "--headless", "--frames", "200", "--record", "kept.replay");
  rig.alcove("trim", "Kept", "kept.replay", "25", "rest.replay");
  assert.match(await replayEverywhere("Kept", "rest.replay"), /^the errand is done/m);
});

test("the shooter's playthrough replays everywhere, whole and from a saved game", async () => {
  rig.alcove("new", "Shooter", "--template", "shooter");
  const play = `require("walkthrough")() Test.Record("whole.replay")`;
  rig.write("Shooter/Tests/recorded.test.lua", `Test.Case("it is recorded", function() ${play} end)`);
  rig.alcove("test", "Shooter", "--filter", "recorded.test.lua");
  await replayEverywhere("Shooter", "Shooter/test-output/whole.replay");
  rig.alcove("trim", "Shooter", "Shooter/test-output/whole.replay", "6000", "fight.replay");
  await replayEverywhere("Shooter", "fight.replay");
});

test("the horror game's playthrough replays everywhere, and its web export is within 10 MB", async () => {
  rig.alcove("new", "Horror", "--template", "horror");
  const play = `require("walkthrough")() Test.Record("whole.replay")`;
  rig.write("Horror/Tests/recorded.test.lua", `Test.Case("it is recorded", function() ${play} end)`);
  rig.alcove("test", "Horror", "--filter", "recorded.test.lua");
  await replayEverywhere("Horror", "Horror/test-output/whole.replay");

  rig.alcove("export", "Horror", "Horror-sized", "--target", "web");
  const files = fs.readdirSync(`${rig.scratch}/Horror-sized`, { recursive: true });
  const bytes = files.reduce((sum, file) => sum + fs.statSync(`${rig.scratch}/Horror-sized/${file}`).size, 0);
  assert.ok(bytes <= 10e6, `it has ${bytes} bytes`);
});

test("each room of the showcase, and the shooter, look the same everywhere", async () => {
  fs.cpSync(`${rig.source}/examples/showcase`, `${rig.scratch}/Showcase`, { recursive: true });
  rig.alcove("new", "Lit", "--template", "shooter");
  const rooms = { Showcase: JSON.parse(rig.read("Showcase/alcove.json")).levels, Lit: ["Landing"] };
  for (const [project, levels] of Object.entries(rooms)) {
    rig.alcove("export", project, `${project}-web`, "--target", "web");
    for (const level of levels) {
      const flags = [
        "--headless",
        "--seed",
        "1",
        "--level",
        level,
        "--frames",
        "45",
        "--size",
        "320x180",
        "--screenshot",
      ];
      rig.alcove("run", project, ...flags, "linux.png");
      rig.wine(rig.windowsProgram, "run", project, ...flags, "windows.png");
      const web = await rig.runInBrowser(browser, site, `${project}-web`, ["/game.pack", ...flags, "/out"]);
      assert.equal(web.stderr, "", level);
      fs.writeFileSync(`${rig.screenshots}/web-${level.match(/(\w+)[^/]*$/)[1]}.png`, web.out);
      // Wine draws with the same driver as Linux. The browser's filters textures a little differently.
      const [underWine, inBrowser] = [rig.read("windows.png"), web.out].map((each) =>
        rig.differenceOf(each, rig.read("linux.png")),
      );
      assert.ok(underWine < 0.1 && inBrowser < 3, `${level} differs by ${underWine} and ${inBrowser}`);
    }
  }
});
