/* Run before a page's own scripts, this keeps all that the page plays in window.heard. */
"use strict";

window.heard = [[], []];

window.AudioContext = class extends AudioContext {
    constructor(options) {
        super(options);
        window.heardContext = this;
        const recorder = `registerProcessor("recorder", class extends AudioWorkletProcessor {
            process([sides]) {
                this.port.postMessage(sides.length ? sides : [0, 1].map(() => Array(128).fill(0)));
                return true;
            }
        });`;
        this.tap = new GainNode(this, {channelCount: 2, channelCountMode: "explicit"});
        this.audioWorklet.addModule("data:text/javascript," + encodeURIComponent(recorder)).then(
            () => {
                const node = new AudioWorkletNode(this, "recorder");
                node.port.onmessage = ({data}) => data.forEach(
                    (values, side) => window.heard[side].push(...values));
                this.tap.connect(node).connect(super.destination);
            });
    }

    get destination() {
        return this.tap;
    }
};
