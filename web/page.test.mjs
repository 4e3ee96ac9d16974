// Uses the built page as a reviewer and a tester would. `.ci/web` runs it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";

import { chromium } from "playwright-core";

const { GUARDSMITH, EDITOR_PAGE, CHROMIUM } = process.env;
const BOSS = fileURLToPath(new URL("boss.tuning.ron", import.meta.url));
const work = mkdtempSync(join(tmpdir(), "guardsmith-page-"));
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--enable-unsafe-swiftshader"] });
after(async () => {
    await browser.close();
    rmSync(work, { recursive: true });
});

function guardsmith(...words) {
    const env = { ...process.env, GUARDSMITH_DATA_DIR: join(work, "data") };
    const { status, stdout, stderr } = spawnSync(GUARDSMITH, words, { cwd: work, env, encoding: "utf8" });
    assert.ok(status === 0 || (status === 1 && words[0] === "check"), stderr);
    return stdout;
}

function share(file, name, ...flags) {
    guardsmith("share", file, name, "--page", EDITOR_PAGE, ...flags);
    return join(work, name);
}

const read = (path) => readFileSync(path, "utf8");
const summaryOf = (path) => read(path).match(/<main id="summary">(.*?)<\/main>/s)[1];
const payloadOf = (path) => read(path).match(/<script id="shared"[^>]*>([^<]*)/)[1];

/** A browser profile of its own, which must throw nothing and fetch nothing but the pages that it is sent to. */
async function visitor(t, options = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
    context.setDefaultTimeout(90_000);
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error()));
    context.on("request", (it) => it.isNavigationRequest() || /^(blob|data):/.test(it.url()) || faults.push(it.url()));
    t.after(async () => {
        await context.close();
        assert.deepEqual(faults, []);
    });
    return context.newPage();
}

const titled = (page, part) => page.waitForFunction((it) => document.title.includes(it), part);
const frames = (page) => page.evaluate(async () => {
    for (let count = 0; count < 4; count++) await new Promise(requestAnimationFrame);
});

async function open(page, path) {
    await page.goto(pathToFileURL(path).href);
    await page.waitForSelector("body.running", { state: "attached" });
    await frames(page);
}

async function press(page, key) {
    await page.keyboard.press(key);
    await frames(page);
}

async function download(page, key) {
    const [file] = await Promise.all([page.waitForEvent("download"), press(page, key)]);
    const path = join(work, file.suggestedFilename());
    await file.saveAs(path);
    await frames(page);
    return path;
}

async function dragParryWindow(page) {
    await page.mouse.move(93, 79);
    await page.mouse.down();
    for (const x of [85, 70, 50]) {
        await page.mouse.move(x, 79);
        await frames(page);
    }
    await page.mouse.up();
    await titled(page, "•");
}

async function drop(page, name, text) {
    await page.evaluate(([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, text]);
}

test("the page is within 8 MB, and names no folder of its builder's", () => {
    const page = read(EDITOR_PAGE);
    assert.ok(page.length <= 8e6, `${page.length} bytes`);
    const program = gunzipSync(Buffer.from(page.match(/<script id="program"[^>]*>([^<]*)/)[1], "base64"));
    for (const folder of [join(homedir(), ".cargo"), join(BOSS, "../../src")]) assert.ok(!program.includes(folder), folder);
});

test("a reviewer drags a slider, gets the desktop's figures, and keeps the change through a reload", async (t) => {
    const against = ["--against-set", "guardMeter=90", "--against-name", "Base"];
    const [page, review] = [await visitor(t), share(BOSS, "review.html", ...against)];
    await open(page, review);
    await titled(page, "Gate <b>boss</b>");
    await page.waitForSelector('body[aria-busy="false"]', { state: "attached" });
    assert.ok(page.workers().length > 0);
    await dragParryWindow(page);

    await open(page, share(BOSS, "other.html"));
    await press(page, "Enter");
    assert.ok(!(await page.title()).includes("•"), "another page has none of that work");
    await open(page, review);
    await press(page, "Enter");
    await titled(page, "•");

    const [copy, saved] = [await download(page, "Control+u"), await download(page, "Control+s")];
    const check = (file) => JSON.parse(guardsmith("check", file, "--json")).goals;
    assert.notDeepEqual(check(saved), check(BOSS));
    assert.deepEqual(check(copy), check(saved));
    // The copy's summary was worked out by the browser.
    const [, percent] = summaryOf(copy).match(/Novices can win:.*?→ (\d+)%/);
    assert.ok(Math.abs(percent - 100 * check(saved)[0].value) < 0.51, percent);
    const desktops = share(saved, "desktop.html", "--against", BOSS, ...against);
    assert.equal(summaryOf(copy), summaryOf(desktops));
    await open(page, copy);
});

test("files come in by a drop and a picker, and leave with their export targets as they were", async (t) => {
    const page = await visitor(t);
    page.on("filechooser", (picker) => picker.setFiles(BOSS));
    await open(page, EDITOR_PAGE);
    await drop(page, "dropped.tuning.ron", read(BOSS));
    await titled(page, "dropped.tuning.ron");
    await frames(page);
    await press(page, "Control+o");
    await titled(page, "boss.tuning.ron");
    await frames(page);
    await dragParryWindow(page);
    assert.match(read(await download(page, "Control+s")), /"\.\.\/game\/hero\.guard\.json"/);
});

test("a tester plays both sides by key, and playtest reads the log", async (t) => {
    const [page, logs] = [await visitor(t, { viewport: { width: 640, height: 360 } }), join(work, "logs")];
    mkdirSync(logs);
    await open(page, share(BOSS, "kit.html", "--playtest", "--against-set", "parryWindow=14f"));
    await page.keyboard.type("Ann");
    await press(page, "Enter");
    for (const attempt of [1, 2]) {
        await frames(page);
        for (const key of ["Space", "j", "Space"]) await page.keyboard.press(key, { delay: 250 });
        await titled(page, `${attempt} played`);
        await frames(page);
        // Drawing without a graphics card drops frames, and playtest leaves such attempts out.
        const log = read(await download(page, "Control+s")).replace(/^.*,dropped,.*\n/gm, "");
        writeFileSync(join(logs, `${attempt}.csv`), log);
        await press(page, "Enter");
    }
    const study = JSON.parse(guardsmith("playtest", BOSS, logs, "--json"));
    assert.equal(study.testers.length, 1);
    // Only the sides count every attempt: the other figures leave B out if a press happens to parry in its window alone.
    const sides = study.sides.map((it) => [it.names.toSorted(), it.attempts]);
    assert.deepEqual(sides, [[["A", "B"], [1, 1]]], "the first save is within the second");
});

test("a link carries a tuning, and a damaged one says so", async (t) => {
    const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(read(EDITOR_PAGE)));
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    t.after(() => server.close().closeAllConnections());
    const [page, payload] = [await visitor(t), payloadOf(share(BOSS, "linked.html"))];
    const link = `http://127.0.0.1:${server.address().port}/#${payload}`;
    await page.goto(link);
    await titled(page, "Gate <b>boss</b>");
    await page.goto(link.slice(0, -30));
    await page.getByText("This link cannot be opened: the tuning in it is damaged").waitFor();
});

test("without WebGL the summary stays, with names as text", async (t) => {
    const page = await visitor(t);
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await page.goto(pathToFileURL(share(BOSS, "plain.html")).href);
    await page.getByText("needs WebGL").waitFor();
    assert.match(await page.locator("#summary").innerText(), /Gate <b>boss<\/b>/);
});
