// Files come in by a drop, a paste or a picker, and leave as downloads.

function fileHost() {
    // Past the program's own limits, so that it can say which one a file breaks.
    const MOST_BYTES = 129 * 2 ** 20;
    /** @type {Map<string, Uint8Array>} */
    const files = new Map();
    /** @type {string | undefined} */
    let dropped;

    /**
     * Several files go into a folder.
     * @param {File[]} handed
     * @returns {Promise<string | undefined>} The path of the file or the folder.
     */
    async function receive(handed) {
        const folder = handed.length > 1 ? `${handed.length} files` : undefined;
        for (const path of filesIn(folder ?? "")) files.delete(path);
        let room = MOST_BYTES;
        for (const file of handed) {
            const bytes = await file.slice(0, room).arrayBuffer().catch(() => undefined);
            if (!bytes) continue;
            files.set(folder ? `${folder}/${file.name}` : file.name, new Uint8Array(bytes));
            room -= bytes.byteLength;
        }
        return folder ?? handed[0]?.name;
    }

    /** @param {string} folder */
    const filesIn = (folder) => [...files.keys()].filter((path) => path.startsWith(`${folder}/`));

    /** @type {(event: Event, transfer: DataTransfer | null) => Promise<void>} */
    async function takeOver(event, transfer) {
        event.preventDefault();
        event.stopPropagation();
        if (!transfer?.files.length) return;
        dropped = await receive([...transfer.files]);
        wasm_bindgen.fileArrived();
    }

    addEventListener("dragover", (event) => takeOver(event, null), true);
    addEventListener("drop", (event) => takeOver(event, event.dataTransfer), true);
    addEventListener("paste", (event) => {
        // A spreadsheet puts a picture of the cells beside their text.
        const file = event.clipboardData?.files[0];
        if (file && !file.type.startsWith("image/")) takeOver(event, event.clipboardData);
    }, true);

    return {
        filesIn,
        /** @param {string} path */
        readFile: (path) => files.get(path),
        /** @param {string} path */
        hasFile: (path) => files.has(path),
        takeDropped() {
            const path = dropped;
            dropped = undefined;
            return path;
        },
        /** @param {string} accept */
        pick: (accept) => new Promise((resolve) => {
            const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple: true });
            input.onchange = () => resolve(receive([...(input.files ?? [])]));
            input.oncancel = () => resolve(undefined);
            input.click();
        }),
        /** @type {(name: string, bytes: Uint8Array) => void} */
        download(name, bytes) {
            const copy = bytes.slice();
            files.set(name, copy);
            const href = URL.createObjectURL(new Blob([copy], { type: "application/octet-stream" }));
            Object.assign(document.createElement("a"), { href, download: name }).click();
            setTimeout(() => URL.revokeObjectURL(href), 60_000);
        },
    };
}
