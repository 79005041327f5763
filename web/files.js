/* The files that tools/web/page.c stores in the page: in parts, each deflated and in Base64. */
/* exported bytesFromBase64, readGame, CutShort */
"use strict";

function bytesFromBase64(text) {
    const characters = atob(text);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; i++)
        bytes[i] = characters.charCodeAt(i);
    return bytes;
}

async function readFile(name) {
    const parts = [];
    for (const element of document.querySelectorAll(`script[data-file="${name}"]`)) {
        const deflated = new Response(bytesFromBase64(element.textContent)).body;
        const inflated = deflated.pipeThrough(new DecompressionStream("deflate"));
        parts.push(new Uint8Array(await new Response(inflated).arrayBuffer()));
        element.remove();
    }
    const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
    let done = 0;
    for (const part of parts) {
        whole.set(part, done);
        done += part.length;
    }
    return whole.buffer;
}

class CutShort extends Error {}

/* The browser adds each part to the page as it arrives. */
async function download(showProgress) {
    const observer = new MutationObserver(() => {
        const percent = document.body.lastElementChild.dataset.percent;
        if (percent)
            showProgress(Number(percent));
    });
    observer.observe(document.body, {childList: true});
    showProgress(0);
    await new Promise(resolve => document.addEventListener("readystatechange", resolve));
    observer.disconnect();
    showProgress(100);
    if (!document.getElementById("end-of-files"))
        throw new CutShort();
}

/* Gives memoryKb, width, height, id, saves, emulator, kernel and pack. Call it only once, while the
 * page is loading. `showProgress` gets a percentage. */
async function readGame(showProgress) {
    await download(showProgress);
    return {
        ...JSON.parse(document.getElementById("settings").textContent),
        emulator: await WebAssembly.compile(await readFile("emulator")),
        kernel: await readFile("kernel"),
        pack: await readFile("pack"),
    };
}
