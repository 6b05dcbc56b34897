// The command line for Windows, and exports for it, under Wine.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import * as rig from "./harness.js";
import { probe, soundOf, triangleObj } from "./probe_game.js";

const onWindows = (...words) => rig.wine(rig.windowsProgram, ...words);
const xdotool = (...words) => rig.attempt("xdotool", words).stdout.trim();
/** No code page of Windows holds all of these letters. */
const folder = "Zoë Игра 游戏 🎮";

/** The folder of an id's saves, which is removed after the test. */
function savesOf(test, project) {
  const { id } = JSON.parse(rig.read(`${project}/alcove.json`));
  const users = `${rig.source}/build/wine/drive_c/users`;
  const saves = fs.readdirSync(users).map((user) => `${users}/${user}/AppData/Roaming/alcove/id.${id}`);
  test.after(() => saves.forEach((each) => fs.rmSync(each, { recursive: true, force: true })));
  return saves.find((each) => fs.existsSync(each));
}

async function focusWindow(title) {
  const window = await rig.until("a window", () => xdotool("search", "--onlyvisible", "--name", title));
  xdotool("windowfocus", "--sync", window, "mousemove", "--window", window, "100", "100", "click", "1");
  return window;
}

test("a maker can use new, check, test, run and export, in any folder", (t) => {
  const project = `${folder}/Мой`;
  onWindows("new", project);
  assert.equal(JSON.parse(rig.read(`${project}/alcove.json`)).name, "Мой");
  for (const [file, text] of Object.entries(triangleObj)) rig.write(`${project}/Assets/${file}`, text);
  assert.equal(onWindows("test", project).stdout, rig.alcove("test", project).stdout);
  rig.changeJson(`${project}/Assets/Levels/Start.level.json`, (level) => {
    const place = { type: "Transform", position: [64, 0, 90], scale: [30, 30, 30] };
    level.entities.push({ components: [place, { type: "Model", fileName: "Shape.obj" }] });
  });
  assert.equal(onWindows("check", project).stdout, "0 errors, 0 warnings\n");

  const shot = ["run", project, "--headless", "--frames", "5", "--size", "320x200", "--screenshot"];
  onWindows(...shot, `${folder}/windows.png`);
  rig.alcove(...shot, "linux.png");
  assert.ok(rig.differenceOf(rig.read(`${folder}/windows.png`), rig.read("linux.png")) < 0.1);

  // The second replaces the first.
  for (let time = 0; time < 2; ++time) onWindows("export", project, `${folder}/выпуск`);
  rig.wine(`${folder}/выпуск/Мой.exe`, "--headless", "--frames", "1");
  assert.ok(fs.existsSync(`${savesOf(t, project)}/last-run.replay`));
  assert.match(rig.attempt("unzip", ["-Z1", `${folder}/выпуск.zip`]).stdout, /^выпуск\/Мой\.exe$/m);
  onWindows("export", project, "made-on-windows", "--target", "web");
  assert.ok(fs.existsSync(`${rig.scratch}/made-on-windows/index.html`));
  const refused = rig.attempt(rig.wineScript, [rig.windowsProgram, "export", project, "x", "--target", "linux"]);
  assert.deepEqual([refused.status, /only on Linux/.test(refused.stderr)], [2, true]);
});

test("the Lua cases pass", () => {
  const [linux, windows] = [rig.alcove, onWindows].map((run) => run("test", `${rig.source}/tests/lua`, "--out", "out"));
  assert.equal(windows.stdout.match(/\d+ passed.*/)[0], linux.stdout.match(/\d+ passed.*/)[0]);
});

test("an export is a program with no console and with the game's icon", () => {
  rig.makeGame("Icon", "", { name: "My: Game?", icon: "icon.png" });
  rig.write("Icon/Assets/icon.png", rig.solidPng(40, 20, [200, 100, 50, 255]));
  rig.alcove("export", "Icon", "icon", "--target", "windows");
  const program = rig.read("icon/MyGame.exe");
  const subsystem = program.readUInt16LE(program.readUInt32LE(0x3c) + 92);
  assert.equal(subsystem, 2);

  rig.attempt("wrestool", ["--extract", "--type=14", "--output=game.ico", "icon/MyGame.exe"]);
  for (const side of [16, 32, 48, 256]) {
    rig.attempt("icotool", ["--extract", `--width=${side}`, "--output=found.png", "game.ico"]);
    const { data } = rig.decodePng(rig.read("found.png"));
    const pixelAt = (x, y) => [...data.subarray(4 * (y * side + x), 4 * (y * side + x + 1))];
    assert.deepEqual(pixelAt(side / 2, side / 2), [200, 100, 50, 255]);
    assert.equal(pixelAt(side / 2, 0)[3], 0, "a wide picture keeps its shape");
  }
});

test("files that Windows cannot hold are named, and nothing is exported", () => {
  rig.makeGame("Names");
  for (const [file, cause] of [
    ["what?.txt", /cannot have any of/],
    ["Aux/notes.txt", /'Aux' is a device/],
    ["probe.lua", /only in letter case/],
  ]) {
    rig.write(`Names/Assets/${file}`, "");
    const { status, stderr } = rig.attempt(rig.linuxProgram, ["export", "Names", "names", "--target", "windows"]);
    assert.notEqual(status, 0);
    assert.match(stderr, cause);
    assert.ok(!fs.existsSync(`${rig.scratch}/names`));
    fs.rmSync(`${rig.scratch}/Names/Assets/${file}`);
  }
});

test("an export plays by keys and mouse, saves, and records a run that replays on Linux", async (t) => {
  rig.makeGame("Probe", probe, { name: "Probe", windowSize: [400, 300] });
  rig.write("Probe/Assets/Tune.wav", soundOf(1));
  rig.alcove("export", "Probe", "probe", "--target", "windows");
  rig.attempt("unzip", ["-q", "probe.zip", "-d", folder]);

  for (const count of [0, 1]) {
    const { lines, ended } = rig.launch(t, rig.wineScript, [`${folder}/probe/Probe.exe`]);
    const state = async () => {
      lines.length = 0;
      return JSON.parse((await rig.nextLine(lines, /^state (.*})$/))[1]);
    };
    await rig.nextLine(lines, new RegExp(`^started with ${count}`));
    assert.match(xdotool("getwindowgeometry", await focusWindow("^Probe$")), /400x300/);
    const before = await state();
    xdotool("keydown", "w");
    await rig.until("walking", async () => (await state()).z > before.z + 5);
    xdotool("keyup", "w");
    await rig.until("turning", async () => (xdotool("mousemove_relative", "9", "0"), (await state()).turned > 20));
    xdotool("key", "m", "e");
    await rig.nextLine(lines, new RegExp(`^saved ${count + 1}`));
    xdotool("key", "x");
    assert.equal(await ended, 0);
  }
  const { stderr } = rig.alcove("replay", "Probe", `${savesOf(t, "Probe")}/last-run.replay`, "--headless");
  assert.match(stderr, /^[^\n]*: ([1-9]\d*) of \1 frames replayed with no difference[^\n]*\n$/);
});

test("a saved script is reloaded while the game runs", async (t) => {
  const saying = (word) => `function Update() Debug.Print("${word}") end`;
  rig.makeGame("Live", saying("first"), { windowSize: [160, 100] });
  const { lines, ended } = rig.launch(t, rig.wineScript, [rig.windowsProgram, "run", "Live"]);
  await rig.nextLine(lines, /^first/);
  rig.write("Live/Assets/Probe.lua", saying("second"));
  await rig.nextLine(lines, /^second/);
  rig.write("Live/Assets/Probe.lua", "function Update() Game.Quit() end");
  assert.equal(await ended, 0);
  savesOf(t, "Live");
});
