// Unpacks the program, gives it its host (see src/host/browser/script.rs), and starts it.

/** @param {string} id */
const textOf = (id) => document.getElementById(id)?.textContent ?? undefined;

/**
 * Every page that is opened from a disk shares one storage, so each keeps to keys under a name of its own.
 * @param {string} identity
 */
function storageHost(identity) {
    let hash = 0n;
    // A long identity is a packed tuning, which ends in its own checksum.
    for (const letter of identity.slice(-4096)) hash = (hash * 65_599n + BigInt(letter.charCodeAt(0))) % (2n ** 61n - 1n);
    /**
     * Storage may be full, or switched off.
     * @type {<T>(use: (storage: Storage) => T) => T | undefined}
     */
    const trying = (use) => {
        try {
            return use(localStorage);
        } catch {
            return undefined;
        }
    };
    return {
        storageName: () => `guardsmith-${hash.toString(36)}`,
        /** @param {string} key */
        recall: (key) => trying((storage) => storage.getItem(key)) ?? undefined,
        /** @type {(key: string, text: string) => boolean} */
        keep: (key, text) => trying((storage) => (storage.setItem(key, text), true)) ?? false,
        /** @param {string} key */
        forget: (key) => trying((storage) => storage.removeItem(key)),
        /** @param {string} start */
        keysUnder: (start) => trying((storage) => Object.keys(storage).filter((key) => key.startsWith(start))) ?? [],
    };
}

function keyHost() {
    /** @type {{ code: string, pressed: boolean, seconds: number }[]} */
    const times = [];
    /** @param {KeyboardEvent} event */
    const note = (event) => {
        const { code, key, repeat, type, timeStamp, ctrlKey, metaKey } = event;
        if (!document.body.classList.contains("running")) return;
        if (!repeat) times.push({ code, pressed: type === "keydown", seconds: timeStamp / 1000 });
        // The editor's shortcuts that a browser would take for its own.
        if (key === "F1" || ((ctrlKey || metaKey) && /^[defiuy]$/i.test(key))) event.preventDefault();
    };
    addEventListener("keydown", note, true);
    addEventListener("keyup", note, true);
    return { takeKeyTimes: () => JSON.stringify(times.splice(0)) };
}

/** @returns {Promise<WebAssembly.Module>} */
async function unpackProgram() {
    const text = atob(textOf("program") ?? "");
    const packed = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** @param {string} words */
function refuse(words) {
    document.body.classList.remove("running");
    Object.assign(document.getElementById("status") ?? {}, { textContent: words, className: "problem" });
}

async function start() {
    const source = `<!DOCTYPE html>\n${document.documentElement.outerHTML}\n`;
    const linked = location.hash.slice(1) || undefined;
    const payload = linked ?? textOf("shared");
    // The summary is of the page's own tuning, and not of the link's.
    if (linked) document.getElementById("summary")?.remove();
    addEventListener("hashchange", () => location.reload());
    const address = location.href.split("#")[0];
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));

    let contents;
    try {
        const program = await unpackProgram();
        const host = {
            ...fileHost(),
            ...keyHost(),
            ...storageHost(payload ?? address),
            ...workerHost(program, `${textOf("bindings")}\n${textOf("worker")}`),
            pageSource: () => source,
            pageAddress: () => (location.protocol.startsWith("http") ? address : undefined),
            /** @param {string} title The first comes with the first frame. */
            setTitle(title) {
                document.title = title;
                document.body.classList.add("running");
            },
        };
        Object.assign(globalThis, { host });
        await wasm_bindgen({ module_or_path: program });
    } catch {
        return refuse("The editor cannot start: this file is damaged, or this browser is too old.");
    }
    try {
        contents = new wasm_bindgen.Contents(payload);
    } catch (reason) {
        return refuse(`This ${linked ? "link" : "page"} cannot be opened: ${reason}.`);
    }
    document.body.classList.toggle("playtest", contents.isPlaytest());
    try {
        await wasm_bindgen.startEditor(canvas, contents);
    } catch {
        return refuse("The editor needs WebGL, which this browser lacks or has switched off.");
    }
    addEventListener("error", ({ error }) => {
        if (error instanceof WebAssembly.RuntimeError) refuse("The editor has stopped. Reload to get your work back.");
    });
    canvas.focus({ preventScroll: true });
}

start();
