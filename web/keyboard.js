/* Decides who gets each key. v86 takes every one that reaches it, and tells the PC only its place.
 * The text that it types is the browser's to say, which knows the layout and Caps Lock. */
/* exported watchKeyboard */
"use strict";

/* Reloading, zooming, the full screen, and all the shortcuts of a Mac. */
function isBrowsersKey(event) {
    const withCtrl = /^[-+=0rR]$/.test(event.key) || /^(KeyR|Digit0)$/.test(event.code);
    return /^F(5|11)$/.test(event.code) || event.metaKey ||
           event.ctrlKey && !event.altKey && withCtrl;
}

/* Windows reports AltGr as Ctrl and Alt too, and a Mac types with Alt. */
function textOf(event) {
    const isShortcut = event.metaKey || event.ctrlKey ||
                       event.altKey && !navigator.platform.startsWith("Mac");
    if (isShortcut && !event.getModifierState("AltGraph"))
        return "";
    return event.key.length === 1 ? event.key : {Backspace: "\b", Enter: "\n"}[event.key] || "";
}

/* Holding Esc leaves the full screen. So there the game gets Esc only when it has come up again
 * without repeating. Returns a function that says whether an event is to be kept from v86. */
function watchEscape() {
    const isFullScreen = () => Boolean(document.fullscreenElement) ||
                               matchMedia("(display-mode: fullscreen)").matches;
    let mayBeTap = false;
    return function holdsBack(event) {
        if (event.code !== "Escape" || !event.isTrusted)
            return false;
        if (event.type === "keydown") {
            mayBeTap = isFullScreen() && !event.repeat;
            return mayBeTap || event.repeat;
        }
        if (mayBeTap && isFullScreen())
            document.body.dispatchEvent(
                new KeyboardEvent("keydown", {code: "Escape", bubbles: true}));
        mayBeTap = false;
        return false;
    };
}

/* Returns a function that gives the text's fields of a BrowserInput (drivers/pc/browser.h). */
function watchKeyboard(isPlaying) {
    const TYPED_SIZE = 32;
    const holdsBackEscape = watchEscape();
    const encoder = new TextEncoder();
    let typed = "";

    function route(event) {
        if (!isPlaying())
            typed = "";
        const isDown = event.type === "keydown";
        if (!isPlaying() || isDown && isBrowsersKey(event) || holdsBackEscape(event)) {
            event.stopImmediatePropagation();
        } else if (isDown) {
            event.preventDefault(); /* v86 would, but it may not have started yet */
            typed += textOf(event);
        }
    }
    for (const type of ["keydown", "keyup"])
        window.addEventListener(type, route, {capture: true});

    return function readTyped() {
        const bytes = new Uint8Array(TYPED_SIZE);
        typed = typed.slice(encoder.encodeInto(typed, bytes.subarray(0, -1)).read);
        return new Int32Array(bytes.buffer);
    };
}
