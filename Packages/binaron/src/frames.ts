import { crc32c } from './crc.js';
import { BinaronError, type BinaronErrorKind } from './error.js';
import { Flag, Header } from './format.js';
import type { DecodeOptions } from './options.js';
import { bytesOf, type Chunks, concat, noBytes, viewOf } from './platform.js';

export type Limit = `max${string}` & keyof DecodeOptions;

/** Finds headers and whole, verified frames in an input, which may arrive in chunks. A method that needs more of it returns false. */
export class Frames {
    /** What has arrived and is still needed, and its offset in the input. */
    bytes: Uint8Array = noBytes;
    base = 0;
    /** The current payload. `stop` is also the first byte that is not consumed. */
    start!: number;
    stop = 0;
    /** Where the header or frame that could not be consumed ends, as far as is known. */
    wanted!: number;
    /** The offset of the current message in the input. */
    origin!: number;
    flags!: number;
    isLast?: boolean;
    /** What the message may still expand into. Each frame adds to it. */
    credit!: number;
    isChecked?: boolean;
    crc!: number;

    constructor(readonly options: DecodeOptions = {}, readonly chunks?: Chunks) {}

    fail(reason: string, kind: BinaronErrorKind = 'malformed', at = this.stop): never {
        throw new BinaronError(kind, reason, this.base + at);
    }

    exceed(limit: Limit, at?: number): never {
        this.fail(`The message exceeds ${limit}`, 'limit', at);
    }

    failTruncated(): never {
        this.fail('The message is cut short', 'truncated', this.bytes.length);
    }

    holds(count: number): boolean {
        return (this.wanted = this.stop + count) <= this.bytes.length;
    }

    header(): boolean {
        const { bytes, stop, options } = this;
        const first = bytes[stop]!;
        this.origin = this.base + stop;
        if (!this.holds(1)) {
            return false;
        }

        this.isChecked = first === Header.Checksums;
        if (!this.isChecked && first !== Header.Plain && first !== Header.Flags) {
            this.fail('Expected version 5. For version 4, run "binaron upgrade"', 'unsupported');
        }

        if (options.checksum && !this.isChecked) {
            this.fail('Expected a checksum');
        }

        if (first !== Header.Plain && !this.holds(2)) {
            return false;
        }

        this.flags = first === Header.Plain ? 0 : bytes[stop + 1]!;
        if (this.flags >= Flag.Deflate * 2) {
            this.fail('Invalid flags');
        }

        this.crc = crc32c(0, bytes, stop, this.wanted);
        this.stop = this.wanted;
        this.isLast = false;
        this.credit = options.expansionAllowance ?? 2 ** 26;
        return true;
    }

    frame(): boolean {
        const { bytes, stop, options, isChecked } = this;
        if (!this.holds(isChecked ? 3 : 2)) {
            return false;
        }

        const high = bytes[stop + 1]!;
        const start = stop + (isChecked ? 7 : 2);
        const end = start + bytes[stop]! + (high & 127) * 256;
        if (isChecked && (bytes[stop]! ^ high ^ bytes[stop + 2]!) !== 255) {
            this.fail('Invalid checksum');
        }

        if (this.base + end - this.origin > (options.maxMessageSize ?? Infinity)) {
            this.exceed('maxMessageSize');
        }

        if (!this.holds(end - stop)) {
            return false;
        }

        if (isChecked && viewOf(bytes).getInt32(stop + 3, true) !== (this.crc = crc32c(this.crc, bytes, stop, end))) {
            this.fail('Invalid checksum');
        }

        this.start = start;
        this.stop = end;
        this.isLast = high > 127;
        this.credit += (end - stop) * (options.maxExpansion ?? 256);
        return true;
    }

    expectEnd(): void {
        if (this.holds(1)) {
            this.fail('Expected the end of the message');
        }
    }

    /** Gets the bytes that were last wanted, with one copy however they are chunked. False if the input ends first. */
    async more(): Promise<boolean> {
        const { bytes, stop } = this;
        const chunks = [bytes.subarray(stop)];
        let missing = this.wanted - bytes.length;
        for (let chunk; missing > 0 && !(chunk = await this.chunks!.next()).done;) {
            chunks.push(chunk = bytesOf(chunk.value!));
            missing -= chunk.length;
        }

        this.bytes = concat(chunks);
        this.base += stop;
        this.wanted -= stop;
        this.stop = 0;
        return missing <= 0;
    }

    async until(step: () => boolean): Promise<void> {
        while (!step()) {
            if (!await this.more()) {
                this.failTruncated();
            }
        }
    }

    async hasMore(): Promise<boolean> {
        return this.holds(1) || this.more();
    }

    /** Cancels the source. That is not awaited, since a source that is in the middle of a read may never answer. */
    abandon(): void {
        this.chunks!.return?.().catch(Boolean);
    }
}
