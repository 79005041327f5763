/* Places the picture. Each of the game's pixels is a square of whole pixels of the display, which
 * are not CSS's pixels on a phone or in a zoomed page. */
/* exported fitToStage */
"use strict";

/* Keeps the canvases centred in `stage`, as large as they fit. `size` has the game's. */
function fitToStage(stage, size) {
    function fit() {
        const box = stage.getBoundingClientRect();
        const [left, top, right, bottom] = [box.left, box.top, box.right, box.bottom].map(
            length => Math.round(length * devicePixelRatio));
        const room = Math.min((right - left) / size.width, (bottom - top) / size.height);
        const scale = room < 1 ? room : Math.floor(room);
        const width = size.width * scale, height = size.height * scale;
        const css = length => `${Math.floor(length) / devicePixelRatio}px`;
        for (const canvas of stage.children) {
            Object.assign(canvas.style, {
                left: css((left + right - width) / 2),
                top: css((top + bottom - height) / 2),
                width: css(width),
                height: css(height),
                imageRendering: scale < 1 ? "auto" : "pixelated", /* blend what must shrink */
            });
        }
    }

    /* A window that moves to another display may change in nothing else. */
    function followDisplay() {
        fit();
        matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
            "change", followDisplay, {once: true});
    }

    new ResizeObserver(fit).observe(stage);
    followDisplay();
}
