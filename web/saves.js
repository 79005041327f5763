/* The game's save, in the browser's local storage, which replaces a value whole or not at all.
 * The key and the Base64 are a stored format: see docs/web.md. */
/* global bytesFromBase64 */
/* exported openSave, storageFault */
"use strict";

const STORAGE_REFUSED = "This browser will not store the save. It lasts until the game ends.";

/* What the player must be told before playing, which is empty if a save can be stored. */
function storageFault() {
    const KEY = "tileboot-probe";
    try {
        localStorage.setItem(KEY, "");
        localStorage.removeItem(KEY);
        return "";
    } catch {
        return STORAGE_REFUSED;
    }
}

/* Gives readSave() and writeSave(bytes), for one run of the game. `id` is empty if it has none.
 * `warn` gets what the player must be told of each write, which is empty if all went well. */
function openSave(id, warn) {
    /* All the pages of a site share one storage, as all files may. Many are called game.html. */
    const PREFIX = "tileboot-save-1:";
    const addressKey = PREFIX + location.pathname.replace(/\/index\.html$/, "/");
    const key = id ? PREFIX + id : addressKey;
    let known = null; /* the value that this run last read or wrote */

    /* A game that has gained an ID takes over the save that it had. */
    function load() {
        known = localStorage.getItem(key);
        if (known !== null)
            return;
        known = localStorage.getItem(addressKey);
        if (known !== null && !store(known))
            localStorage.removeItem(addressKey);
    }

    /* Empty if there is none, or if the browser denies the page its storage. */
    function readSave() {
        try {
            load();
            return bytesFromBase64(known || "");
        } catch {
            return new Uint8Array(0);
        }
    }

    function store(value) {
        try {
            const present = localStorage.getItem(key);
            if (present !== null && present !== known)
                return "Not saved, because this game has since been saved in another tab. " +
                       "Reload the page to go on from that save.";
            localStorage.setItem(key, value);
            known = value;
            return "";
        } catch {
            return STORAGE_REFUSED;
        }
    }

    function writeSave(bytes) {
        const fault = store(btoa(String.fromCharCode(...bytes)));
        warn(fault);
        return !fault;
    }

    return {readSave, writeSave};
}
