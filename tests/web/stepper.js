/* Run on a page's cover, this lets a test play frame by frame. The page reads the gamepads once a
 * frame. */
/* global V86 */
"use strict";

window.stepper = (() => {
    const now = performance.now.bind(performance), run = V86.prototype.run;
    let emulator, frame = 0, last = 1, skipped = 0, arrive = () => {};

    V86.prototype.run = function () {
        emulator = this;
        return run.call(this);
    };

    /* v86 stops only at the end of its turn, which is a count of instructions and a millisecond. */
    function stopNow() {
        emulator.v86.cpu.instruction_counter[0] += 1000000;
        skipped += 2;
        emulator.stop().then(arrive);
    }

    performance.now = () => now() + skipped;
    navigator.getGamepads = () => {
        if (document.body.dataset.state === "play" && ++frame === last)
            stopNow();
        return [];
    };

    return {
        frame: () => frame,
        run: frames => new Promise(resolve => {
            const first = frame;
            arrive = () => resolve(frame - first);
            last = frame + frames;
            emulator.run();
        }),
    };
})();
