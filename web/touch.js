/* The controls on a touch screen, which are a gamepad. page.css lays them out. */
/* exported watchTouch, showTouchControls, hasTouchControls */
"use strict";

/* In the order of the keys from KEY_GAMEPAD_UP. Each has an element, pad-NAME. */
const TOUCH_BUTTONS = ["up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "select",
    "start"];

function showTouchControls(areShown) {
    document.body.classList.toggle("touch", areShown);
}

function hasTouchControls() {
    return document.body.classList.contains("touch");
}

/* The thumb's direction from the centre, however far it has slid. A diagonal is narrower than a
 * straight direction, because a thumb that means to go straight is seldom exact. */
function directionsAt(cross, event) {
    const DEAD_ZONE = 0.09; /* of the cross's width */
    const DIAGONAL_SLOPE = Math.tan(Math.PI / 6);
    const box = cross.getBoundingClientRect();
    const x = (event.clientX - box.x) / box.width - 0.5;
    const y = (event.clientY - box.y) / box.height - 0.5;
    if (Math.hypot(x, y) < DEAD_ZONE)
        return [];
    return [
        Math.abs(x) > Math.abs(y) * DIAGONAL_SLOPE && (x < 0 ? "left" : "right"),
        Math.abs(y) > Math.abs(x) * DIAGONAL_SLOPE && (y < 0 ? "up" : "down"),
    ];
}

/* A finger may slide from one button to another, and holds the last while it is between them. */
function buttonsAt(event, before) {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    return under && under.dataset.button ? [under.dataset.button] : before;
}

/* Calls `change` with the names of all that the fingers hold, whenever that may have changed. */
function watchFingers(controls, change) {
    const cross = document.getElementById("cross");
    const fingers = new Map(); /* by pointerId */

    function note(event) {
        if (event.type === "pointerdown")
            fingers.set(event.pointerId, {isOnCross: cross.contains(event.target), names: []});
        const finger = fingers.get(event.pointerId);
        if (!finger)
            return;
        if (event.type === "pointerup" || event.type === "pointercancel")
            fingers.delete(event.pointerId);
        finger.names = finger.isOnCross ? directionsAt(cross, event)
            : buttonsAt(event, finger.names);
        change([...fingers.values()].flatMap(each => each.names));
    }

    controls.addEventListener("pointerdown", note);
    for (const type of ["pointermove", "pointerup", "pointercancel"])
        window.addEventListener(type, note);

    /* Safari would still zoom at a double tap, or magnify at a long one. */
    controls.addEventListener("touchstart", event => event.preventDefault());
}

/* Returns a function that gives a bit for each button that is down. Each call takes one change of
 * each button, so that no tap is lost in a slow frame. */
function watchTouch(controls) {
    const CHANGES_MAX = 4;
    const buttons = TOUCH_BUTTONS.map(name => ({
        name, classes: document.getElementById(`pad-${name}`).classList, isDown: false, changes: 0,
    }));
    watchFingers(controls, names => {
        for (const button of buttons) {
            if (button.classes.contains("held") === names.includes(button.name))
                continue;
            button.classes.toggle("held");
            button.changes += button.changes < CHANGES_MAX ? 1 : -1;
        }
    });

    showTouchControls(matchMedia("(pointer: coarse)").matches);
    window.addEventListener("keydown", event => {
        if (!event.key.startsWith("AudioVolume")) /* a phone's own buttons */
            showTouchControls(false);
    }, {capture: true});
    window.addEventListener("pointerdown", event => {
        if (event.pointerType === "touch")
            showTouchControls(true);
    });

    return function readTouch() {
        for (const button of buttons.filter(each => each.changes > 0)) {
            button.isDown = !button.isDown;
            button.changes--;
        }
        return buttons.reduce((bits, button, key) => bits | button.isDown << key, 0);
    };
}
