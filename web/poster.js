/* The cover's picture is the game itself, run for a moment with no sound, no input and no save. */
/* global runPc */
/* exported drawPoster */
"use strict";

/* Leaves the last frame on the canvas. It gives up when the AbortSignal `signal` says so. */
function drawPoster(game, canvas, signal) {
    const MILLISECONDS = 1000; /* enough for a game that fades in */
    let stop;
    const stopped = new Promise(resolve => stop = resolve);
    signal.addEventListener("abort", stop);
    return runPc(game, {
        canvas,
        audio: null,
        input: () => [],
        readSave: () => new Uint8Array(0),
        writeSave: () => true,
        log: line => line === "ready" && setTimeout(stop, MILLISECONDS),
        stopped,
    });
}
