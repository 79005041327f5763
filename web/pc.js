/* One run of the emulated PC, from switching it on until the game ends. */
/* global V86, planMemory, describePc, openLine, openScreen, watchPaints, playCard, playSpeaker */
/* exported runPc */
"use strict";

/* In milliseconds. Firefox's clock stands still for a whole one, and the kernel would then take the
 * PC's timer for broken. So this one creeps on with each reading. */
function makeClock() {
    const CREEP = 0.00001;
    let time = 0;
    return () => time = Math.max(time + CREEP, performance.now());
}

/* It has no BIOS and no network card. Of v86's ties to the browser, only the keyboard is used. */
function makeEmulator(game, memory) {
    return new Promise((resolve, reject) => {
        const microtick = makeClock();
        const load = env => WebAssembly.instantiate(game.emulator, {env: {...env, microtick}});
        const emulator = new V86({
            wasm_fn: ({env}) => load(env).then(instance => instance.exports, reject),
            memory_size: memory.size,
            multiboot: {buffer: game.kernel},
            initrd: {buffer: game.pack},
            net_device: {type: "none"},
            disable_mouse: true,
            disable_speaker: true,
        });
        emulator.add_listener("emulator-loaded", () => {
            emulator.v86.constructor.microtick = microtick;
            resolve(emulator);
        });
    });
}

function onLogLine(emulator, handle) {
    const decoder = new TextDecoder();
    let bytes = [];
    emulator.add_listener("serial0-output-byte", byte => {
        bytes.push(byte);
        if (byte === "\n".charCodeAt(0)) {
            handle(decoder.decode(Uint8Array.from(bytes)).trimEnd());
            bytes = [];
        }
    });
}

/* `page` has the canvas, the audio context or null, log(line), and the calls that openLine() needs.
 * Resolves to "off" or "panic", or as the promise `page.stopped` does, if there is one. */
async function runPc(game, page) {
    const memory = planMemory(game);
    const paints = watchPaints();
    const [emulator] = await Promise.all([makeEmulator(game, memory), paints.timed]);
    describePc(emulator, game, memory);

    /* The kernel asks for input just after it shows a frame, and halts at the option hold=. */
    const takeFrame = openScreen(emulator, page.canvas, game, memory.framebuffer);
    emulator.add_listener("cpu-event-halt", takeFrame);
    openLine(emulator, {
        ...page,
        input() {
            takeFrame();
            return page.input();
        },
    }, paints);
    const stopCard = page.audio ? playCard(emulator, page.audio) : () => {};
    if (page.audio)
        playSpeaker(emulator, page.audio);

    function followVisibility() {
        emulator[document.hidden ? "stop" : "run"]();
        if (page.audio)
            page.audio[document.hidden ? "suspend" : "resume"]();
    }
    document.addEventListener("visibilitychange", followVisibility);
    followVisibility();

    const outcome = await new Promise(resolve => {
        onLogLine(emulator, line => {
            page.log(line);
            if (line === "power: the PC can be switched off")
                resolve("off");
            if (line.startsWith("backtrace:")) {
                takeFrame(); /* the message */
                resolve("panic");
            }
        });
        if (page.stopped)
            page.stopped.then(resolve);
    });
    document.removeEventListener("visibilitychange", followVisibility);
    paints.stop();
    stopCard();
    await emulator.destroy();
    return outcome;
}
