/* web/ is the page that `tileboot build -o game.html` fills in: a PC emulated by v86, with the
 * browser as its screen, speakers, controls and disk. docs/web.md describes it.
 *
 * This file is what the player sees around the game. */
/* global readGame, runPc, openAudio, watchPointer, readGamepads, openSave */
"use strict";

const element = id => document.getElementById(id);

function warn(text) {
    element("warning").textContent = text;
    element("warning").hidden = !text;
}

async function play(reading, readPointer) {
    element("cover").hidden = true;
    element("corner").classList.remove("awake");
    warn("");
    try {
        const audio = openAudio();
        const game = await reading;
        await runPc(game, {
            canvas: element("screen"),
            audio,
            input: () => [...readPointer(), ...readGamepads()],
            ...openSave(game.id, warn),
        });
        audio.close();
        element("play").textContent = "Play again";
    } catch (error) {
        warn(`The game cannot run in this browser: ${error.message}`);
    }
    element("cover").hidden = false;
    element("play").focus();
}

/* Where the browser allows it, Esc then reaches the game, and holding it leaves the full screen. */
async function toggleFullScreen() {
    element("full-screen").blur();
    if (document.fullscreenElement) {
        await document.exitFullscreen();
        return;
    }
    await document.documentElement.requestFullscreen();
    if (navigator.keyboard)
        await navigator.keyboard.lock(["Escape"]);
}

/* During play, the corner shows only for a moment after the pointer moves. */
function wakeCornerOnMovement() {
    const AWAKE_MILLISECONDS = 1500;
    const classes = element("corner").classList;
    let timer = 0;
    window.addEventListener("pointermove", event => {
        classes.toggle("awake", event.buttons === 0 || event.pointerType === "touch");
        clearTimeout(timer);
        timer = setTimeout(() => classes.remove("awake"), AWAKE_MILLISECONDS);
    });
}

/* v86 takes every key that reaches it. */
function keepBrowserKeys(event) {
    if (event.code === "F11" || event.metaKey)
        event.stopImmediatePropagation();
}

function main() {
    const reading = readGame(); /* while the player looks at the cover */
    const readPointer = watchPointer(element("screen"));
    element("cover").addEventListener("click", () => play(reading, readPointer));
    element("show-notices").addEventListener("click", () => element("notices").showModal());
    element("close-notices").addEventListener("click", () => element("notices").close());
    element("full-screen").addEventListener("click", toggleFullScreen);
    element("full-screen").hidden = !document.fullscreenEnabled;
    window.addEventListener("keydown", keepBrowserKeys, {capture: true});
    wakeCornerOnMovement();
}

main();
