/* The mouse, a pen or a finger, as a position on the game's screen. */
/* exported watchPointer */
"use strict";

/* Returns a function that gives the pointer's fields of a BrowserInput (drivers/pc/browser.h). */
function watchPointer(canvas) {
    const POSITION_MAX = 0x7FFF;
    const BUTTONS = 0b111; /* left, right and middle, for the browser and the kernel alike */

    /* A tap is a press in one frame and a release in the next, and the game must see where. */
    const LINGER_FRAMES = 2;
    let hasMoved = false, x = 0, y = 0, held = 0, struck = 0, framesLeft = 0;

    function position(fraction) {
        return Math.min(Math.max(Math.floor(fraction * (POSITION_MAX + 1)), 0), POSITION_MAX);
    }

    function note(event) {
        const box = canvas.getBoundingClientRect();
        x = position((event.clientX - box.x) / box.width);
        y = position((event.clientY - box.y) / box.height);
        hasMoved = true;
        framesLeft = Infinity;
        struck |= event.buttons & BUTTONS & ~held;
        held = event.buttons & BUTTONS;
    }

    for (const type of ["pointerdown", "pointermove", "pointerup"])
        canvas.addEventListener(type, note);
    canvas.addEventListener("pointerdown", event => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointercancel", () => held = 0);
    /* A finger also leaves when it is lifted. */
    canvas.addEventListener("pointerleave", () => framesLeft = LINGER_FRAMES);

    return function readPointer() {
        const fields = [Number(hasMoved), x, y, held, struck, Number(framesLeft === 0)];
        hasMoved = false;
        struck = 0;
        framesLeft = Math.max(framesLeft - 1, 0);
        return fields;
    };
}
