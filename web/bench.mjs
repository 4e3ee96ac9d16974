// Times the built page in headless Chromium, beside the desktop's bands on one thread.
// After .ci/web and a release build: node web/bench.mjs target/web/guardsmith.html target/release/guardsmith-cli
import { execFileSync } from "node:child_process";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const TRIES = 5;
const [editorPage, guardsmith] = process.argv.slice(2);
const standard = fileURLToPath(new URL("../presets/standard.tuning.ron", import.meta.url));
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });

/** Notes when the first frame is drawn, how long each frame's script takes, and when the six bands are asked for and in. */
function watch() {
    const times = (globalThis.times = { frames: [] });
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = (draw) => request((now) => {
        const start = performance.now();
        draw(now);
        times.frames.push(performance.now() - start);
        if (document.body.classList.contains("running")) times.drawn ??= performance.now();
    });
    addEventListener("DOMContentLoaded", () => {
        const [bands, { workDelivered }] = [[], wasm_bindgen];
        wasm_bindgen.workDelivered = (id, output, isWhole) => {
            if (isWhole && bands.slice(0, 6).includes(id)) times.found = performance.now();
            workDelivered(id, output, isWhole);
        };
        const noting = (host) => ({
            ...host,
            queueWork(id, isSlow) {
                if (isSlow && bands.push(id) === 1) times.asked = performance.now();
                host.queueWork(id, isSlow);
            },
        });
        Object.defineProperty(globalThis, "host", {
            get: () => times.host,
            set(host) {
                times.host = noting(host);
            },
        });
    });
    // Without a graphics card, painting would take the cores from the workers.
    const { drawElements } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawElements = function (...how) {
        if (!times.drawn) drawElements.apply(this, how);
    };
}

async function visit() {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.addInitScript(watch);
    await page.goto(pathToFileURL(editorPage).href);
    await page.waitForSelector('body[aria-busy="false"]', { state: "attached" });
    const { drawn, asked, found } = await page.evaluate(() => ({ ...globalThis.times, host: null, frames: globalThis.times.frames.splice(0) }));
    await page.mouse.move(93, 79);
    await page.mouse.down();
    for (let step = 0; step < 20; step++) {
        await page.mouse.move(60 + 8 * step, 79);
        await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    const frames = (await page.evaluate(() => globalThis.times.frames)).filter((time) => time > 0.5);
    await page.close();
    return { drawn, work: found - asked, frame: median(frames) };
}

function native() {
    const start = performance.now();
    execFileSync(guardsmith, ["ranges", standard], { env: { ...process.env, RAYON_NUM_THREADS: "1" } });
    return performance.now() - start;
}

const median = (numbers) => numbers.toSorted((one, other) => one - other)[numbers.length >> 1];
const tries = [];
while (tries.length < TRIES) tries.push({ ...(await visit()), native: native() });
await browser.close();
const [drawn, work, frame, desktop] = ["drawn", "work", "frame", "native"].map((key) => median(tries.map((it) => it[key])));
console.log(`Medians of ${TRIES}. First drawn after ${drawn.toFixed(0)} ms. A frame of a drag takes ${frame.toFixed(1)} ms of script.`);
console.log(`Standard's bands take ${work.toFixed(0)} ms, and on one desktop thread ${desktop.toFixed(0)} ms.`);
console.log(`That is ${(work / desktop).toFixed(1)} times as long.`);
