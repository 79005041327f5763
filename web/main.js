/* web/ is the page that `tileboot build -o game.html` fills in: a PC emulated by v86, with the
 * browser as its screen, speakers, controls and disk. docs/web.md describes it.
 *
 * This file is what the player sees around the game. */
/* global readGame, CutShort, runPc, drawPoster, fitToStage, openAudio */
/* global openSave, storageFault, watchKeyboard, watchPointer, watchTouch, readGamepads */
/* global watchStartButtons, hasTouchControls */
"use strict";

const element = id => document.getElementById(id);
const page = document.body.dataset; /* its state is "cover", "play" or "panic" */
const isPlaying = () => page.state === "play";

/* An empty text takes the notice away. One that the player has closed does not come back. */
function warn(text) {
    if (text === element("warning").textContent)
        return;
    element("warning").textContent = text;
    element("notice").hidden = !text;
}

/* A frame must not take the keyboard from the page around it, nor scroll that page. */
function offerToPlay(label) {
    element("play").textContent = label;
    element("play").disabled = false;
    if (window.top === window || document.hasFocus())
        element("play").focus({preventScroll: true});
}

/* `reading` is the promise of the game, which the player may have to wait for. */
async function play(reading, readInput) {
    element("play").textContent = "Loading";
    element("play").disabled = true;
    const audio = openAudio();

    /* Not every browser lets a gamepad's button start the sound. */
    const wakeAudio = () => audio.resume();
    const gestures = ["pointerup", "keydown"];
    gestures.forEach(type => window.addEventListener(type, wakeAudio));
    try {
        const game = await reading;
        element("corner").classList.remove("awake");
        page.state = "play";
        const outcome = await runPc(game, {
            canvas: element("screen"),
            audio,
            input: readInput,
            log: line => console.log(line),
            ...openSave(game.id, warn),
        });
        page.state = outcome === "panic" ? "panic" : "cover";
    } finally {
        gestures.forEach(type => window.removeEventListener(type, wakeAudio));
        audio.close();
    }
    offerToPlay("Play again");
}

function showFailure(error) {
    page.state = "cover";
    element("play").hidden = true;
    warn(error instanceof CutShort
        ? "Only part of the game has arrived. Reload the page, or download it again."
        : `The game cannot run in this browser: ${error.message}`);
}

/* Where the browser allows it, Esc then reaches the game, and holding it leaves the full screen. */
async function toggleFullScreen(event) {
    event.currentTarget.blur();
    if (document.fullscreenElement) {
        await document.exitFullscreen();
        return;
    }
    await document.documentElement.requestFullscreen();
    if (navigator.keyboard && window.top === window) /* a frame may not */
        await navigator.keyboard.lock(["Escape"]);
}

/* During play, the corner shows only for a moment after the mouse moves. */
function wakeCornerOnMovement() {
    const AWAKE_MILLISECONDS = 1500;
    const classes = element("corner").classList;
    let timer = 0;
    window.addEventListener("pointermove", event => {
        classes.toggle("awake", event.buttons === 0);
        clearTimeout(timer);
        timer = setTimeout(() => classes.remove("awake"), AWAKE_MILLISECONDS);
    });
}

function setUpButtons() {
    element("show-notices").addEventListener("click", () => element("notices").showModal());
    element("close-notices").addEventListener("click", () => element("notices").close());
    element("close-warning").addEventListener("click", () => element("notice").hidden = true);
    for (const button of [element("full-screen"), element("touch-full-screen")]) {
        button.addEventListener("click", toggleFullScreen);
        button.hidden = !document.fullscreenEnabled;
    }
    wakeCornerOnMovement();
}

/* Calls `start` at a click, at Enter or Space, or at a gamepad's A or Start. */
function setUpCover(start) {
    const icon = element("icon-link").href;
    Object.assign(element("icon"), {src: icon, hidden: icon === "data:,"});
    element("no-script").hidden = true;
    offerToPlay("Play");

    const canStart = () => !element("play").disabled && !element("play").hidden &&
                           !element("notices").open;
    const tryToStart = () => canStart() && start();
    element("cover").addEventListener("click", tryToStart);
    watchStartButtons(canStart, start);
    window.addEventListener("keydown", event => {
        if (isPlaying() || element("notices").open)
            return;
        /* The button answers these itself. One that is still held must not restart the game. */
        const starts = /^(Enter| )$/.test(event.key) &&
                       (event.target === document.body || event.repeat);
        if (starts && !event.repeat)
            tryToStart();
        if (starts || /^(Arrow|Page|Home|End)/.test(event.key) && !event.altKey && !event.metaKey)
            event.preventDefault(); /* they would scroll the page around a frame */
    }, {capture: true});
}

/* Chromium does not tell a page that its connection has dropped, so this waits for each part. */
let stallTimer = 0;

function showProgress(percent) {
    const STALL_MILLISECONDS = 15000;
    const STALLED = "The download has stopped, or is very slow. Reload the page if it stays so.";
    Object.assign(element("progress"), {value: percent, hidden: percent === 100});
    warn("");
    clearTimeout(stallTimer);
    if (percent < 100)
        stallTimer = setTimeout(() => warn(STALLED), STALL_MILLISECONDS);
}

function main() {
    const reading = readGame(showProgress);
    let posterRun = new AbortController();
    async function showPoster() {
        posterRun = new AbortController();
        await drawPoster(await reading, element("poster"), posterRun.signal);
    }
    setUpButtons();
    setUpCover(() => {
        posterRun.abort();
        play(reading, readInput).then(showPoster).catch(showFailure);
    });

    const readPointer = watchPointer(element("screen"));
    const readTouch = watchTouch(element("touch"));
    const readTyped = watchKeyboard(isPlaying); /* last, since it keeps keys from other listeners */
    function readInput() {
        const gamepads = readGamepads(readTouch());
        return [...readPointer(), ...gamepads, Number(hasTouchControls()), ...readTyped()];
    }
    window.addEventListener("contextmenu", event => isPlaying() && event.preventDefault());

    reading.then(game => {
        fitToStage(element("stage"), game);
        warn(game.saves ? storageFault() : "");
        return element("play").disabled || showPoster();
    }).catch(showFailure);
}

main();
