/* The browser's gamepads, in the kernel's layout. */
/* global showTouchControls, hasTouchControls */
/* exported readGamepads, watchStartButtons */
"use strict";

/* For each key from KEY_GAMEPAD_UP, the buttons of the Gamepad API's standard layout. */
const GAMEPAD_BUTTONS = [
    [12], [13], [14], [15], /* up, down, left, right */
    [0], [1], [2], [3], /* A, B, X, Y */
    [4, 6], [5, 7], /* each shoulder, and the trigger below it */
    [8], [9], /* Select, Start */
];

/* The browser's index of the gamepad in each of the kernel's places, which it keeps. */
const gamepadPlaces = [null, null, null, null];

/* A frame on another site may be denied them, and so may a page over plain HTTP. */
function connectedGamepads() {
    try {
        return Array.from(navigator.getGamepads()).filter(pad => pad && pad.connected);
    } catch {
        return [];
    }
}

function gamepadFields(pad) {
    const STICK_MAX = 127;
    const isPressed = number => number < pad.buttons.length && pad.buttons[number].pressed;
    const tilt = axis => Math.round((pad.axes[axis] || 0) * STICK_MAX);
    const buttons = GAMEPAD_BUTTONS.reduce(
        (bits, numbers, key) => bits | numbers.some(isPressed) << key, 0);
    return [1, buttons, tilt(0), tilt(1)];
}

function isInUse(pad) {
    const TILT_IN_USE = 64;
    const [, buttons, ...stick] = gamepadFields(pad);
    return buttons !== 0 || Math.hypot(...stick) > TILT_IN_USE;
}

/* The fields of four BrowserGamepads (drivers/pc/browser.h). `touched` has the buttons of the
 * touch controls, which stand in for the first until a real one is used. */
function readGamepads(touched) {
    const pads = connectedGamepads();
    if (pads.some(isInUse))
        showTouchControls(false);
    for (const pad of pads) {
        if (!gamepadPlaces.includes(pad.index) && gamepadPlaces.includes(null))
            gamepadPlaces[gamepadPlaces.indexOf(null)] = pad.index;
    }
    return gamepadPlaces.flatMap((index, place) => {
        const pad = pads.find(candidate => candidate.index === index);
        if (!pad)
            gamepadPlaces[place] = null;
        if (place === 0 && hasTouchControls())
            return [1, touched, 0, 0];
        return pad ? gamepadFields(pad) : [0, 0, 0, 0];
    });
}

/* Calls `start` when A or Start goes down, while `canStart()`. One that is held as the game ends
 * does not count. A gamepad has no events, so it is polled. */
function watchStartButtons(canStart, start) {
    const POLL_MILLISECONDS = 30, A_AND_START = 1 << 4 | 1 << 11;
    let wasDown = false;
    setInterval(() => {
        const isDown = !canStart() ||
                       connectedGamepads().some(pad => gamepadFields(pad)[1] & A_AND_START);
        if (isDown && !wasDown && canStart())
            start();
        wasDown = isDown;
    }, POLL_MILLISECONDS);
}
