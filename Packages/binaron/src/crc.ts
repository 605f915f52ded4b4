const steps = new Int32Array(256).map((_, step) => {
    for (let bit = 0; bit < 8; bit++) {
        step = (step >>> 1) ^ (step & 1) * 0x82f63b78;
    }

    return step;
});

/** Carries a CRC-32C, which is 0 at first, on over a header or a frame. It leaves out the frame's own checksum, which follows its third byte. */
export function crc32c(before: number, bytes: Uint8Array, start: number, end: number): number {
    let crc = ~before;
    for (let at = start; at < end; at += at === start + 2 ? 5 : 1) {
        crc = steps[(crc ^ bytes[at]!) & 255]! ^ (crc >>> 8);
    }

    return ~crc;
}
