/* Shows the framebuffer on the canvas. A frame is copied when it is complete, and painted when the
 * browser next draws, so the picture never tears. */
/* exported openScreen, watchPaints */
"use strict";

/* The browser leaves paints out when it is busy, and Firefox's times are whole milliseconds. So
 * this is the mean of the intervals that are like the shorter ones. */
function usualInterval(intervals) {
    const short = [...intervals].sort((a, b) => a - b)[Math.floor(intervals.length / 4)];
    const usual = intervals.filter(interval => Math.abs(interval - short) <= short / 3);
    return usual.reduce((sum, interval) => sum + interval, 0) / usual.length;
}

/* Counts and times the browser's paints, which are the screen's refreshes, until stop() is called.
 * Times are in milliseconds. `timed` resolves once `period` is known, or is not going to be. */
function watchPaints() {
    const INTERVALS_MIN = 8, INTERVALS_MAX = 64, PATIENCE = 1000;
    const intervals = [];
    let request;
    const paints = {count: 0, time: 0, period: 0, onPaint() {}};
    paints.stop = () => cancelAnimationFrame(request);
    paints.timed = new Promise(resolve => {
        setTimeout(resolve, PATIENCE);
        request = requestAnimationFrame(function note(time) {
            request = requestAnimationFrame(note);
            if (paints.count++ > 0 && time > paints.time)
                intervals.push(time - paints.time);
            paints.time = time;
            if (intervals.length > INTERVALS_MAX)
                intervals.shift();
            if (intervals.length >= INTERVALS_MIN) {
                paints.period = usualInterval(intervals);
                resolve();
            }
            paints.onPaint();
        });
    });
    return paints;
}

/* Returns the function to call when a frame is complete. */
function openScreen(emulator, canvas, game, framebuffer) {
    canvas.width = game.width;
    canvas.height = game.height;
    const context = canvas.getContext("2d", {alpha: false});
    const image = context.createImageData(game.width, game.height);
    const pixels = new Uint32Array(image.data.buffer);
    const indices = new Uint8Array(pixels.length);
    const palette = new Uint32Array(256);
    let isPaintDue = false;

    function paint() {
        isPaintDue = false;
        for (let i = 0; i < pixels.length; i++)
            pixels[i] = palette[indices[i]];
        context.putImageData(image, 0, 0);
    }

    /* v86's DAC has 0xRRGGBB. A canvas has red in the lowest byte, and alpha in the highest. */
    function copyPalette() {
        const OPAQUE = 0xFF000000;
        emulator.v86.cpu.devices.vga.vga256_palette.forEach((rgb, index) => {
            palette[index] = OPAQUE | (rgb & 0xFF) << 16 | rgb & 0xFF00 | rgb >> 16 & 0xFF;
        });
    }

    return function takeFrame() {
        indices.set(emulator.read_memory(framebuffer, indices.length));
        copyPalette();
        if (!isPaintDue)
            requestAnimationFrame(paint);
        isPaintDue = true;
    };
}
