/* The page's end of the line to the kernel, whose end is drivers/pc/browser.c. */
/* exported openLine */
"use strict";

/* `page` has the calls input(), readSave() and writeSave(bytes). `paints` is from watchPaints(). */
function openLine(emulator, page, paints) {
    const SIGNATURE = 0xE80, ADDRESS = 0xE84, SIZE = 0xE88, REQUEST = 0xE8C, RESULT = REQUEST;
    const TIME = 0xE90, SIGNATURE_VALUE = 0x54425731;
    const REQUEST_INPUT = 1, REQUEST_READ_SAVE = 2, REQUEST_WRITE_SAVE = 3, REQUEST_PAINT = 4;
    const PAINT_IRQ = 3, CLOCK_MILLISECOND = 3579.545;
    const cpu = emulator.v86.cpu;
    let address = 0, size = 0, result = 0;

    function give(bytes) {
        if (size > 0 && bytes.length > 0)
            emulator.write_memory(bytes.subarray(0, size), address);
        return bytes.length;
    }

    const inCounts = milliseconds => milliseconds * CLOCK_MILLISECOND | 0;
    const age = () => inCounts(Math.max(performance.now() - paints.time, 0));
    const giveNumbers = numbers => give(new Uint8Array(Int32Array.from(numbers).buffer));

    const requests = {
        [REQUEST_INPUT]: () => giveNumbers(page.input()),
        [REQUEST_READ_SAVE]: () => give(page.readSave()),
        [REQUEST_WRITE_SAVE]: () => Number(page.writeSave(emulator.read_memory(address, size))),
        [REQUEST_PAINT]: () => giveNumbers([paints.count, age(), inCounts(paints.period)]),
    };

    paints.onPaint = () => {
        cpu.device_lower_irq(PAINT_IRQ);
        cpu.device_raise_irq(PAINT_IRQ);
    };

    const io = cpu.io;
    const onRead32 = (port, read) => io.register_read(port, page, undefined, undefined, read);
    const onWrite32 = (port, write) => io.register_write(port, page, undefined, undefined, write);
    onRead32(SIGNATURE, () => SIGNATURE_VALUE);
    onRead32(TIME, () => inCounts(emulator.v86.constructor.microtick()));
    onRead32(RESULT, () => result);
    onWrite32(ADDRESS, value => address = value);
    onWrite32(SIZE, value => size = value);
    onWrite32(REQUEST, request => result = requests[request]());
}
