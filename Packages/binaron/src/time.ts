import { form, invalid, readUint16, readUint32 } from './cursor.js';
import { Kind } from './format.js';
import { textOf, unitsOf } from './platform.js';

/** The seconds from 0001-01-01 to 1970-01-01, and to the end of 9999. */
export const unixEpoch = 62_135_596_800;
export const endOfTime = 315_537_897_600;

const units = unitsOf('0000-00-00T00:00:00.0000000');

/** Puts the last two digits of a value. */
function put(at: number, value: number): void {
    units[at] = 48 + (value / 10 | 0) % 10;
    units[at + 1] = 48 + value % 10;
}

/** Always 27 characters: `2030-12-31T23:59:00.5000000`. */
export function clockText(seconds: number, ticks: number): string {
    const days = seconds / 86_400 | 0;
    const time = seconds - days * 86_400 | 0;
    // Years are counted from March, so that a leap day is the last of its year.
    const quarterDays = (days + 306) * 4 + 3;
    const century = quarterDays / 146_097 | 0;
    const inCentury = quarterDays % 146_097 | 3;
    const inYear = (inCentury % 1461 >> 2) * 5 + 2;
    const sinceMarch = inYear / 153 | 0;
    const year = century * 100 + (inCentury / 1461 | 0) + (sinceMarch / 10 | 0);
    put(0, year / 100 | 0);
    put(2, year);
    put(5, (sinceMarch + 2) % 12 + 1);
    put(8, (inYear % 153 / 5 | 0) + 1);
    put(11, time / 3600 | 0);
    put(14, (time / 60 | 0) % 60);
    put(17, time % 60);
    put(20, ticks / 1e5 | 0);
    put(22, ticks / 1000 | 0);
    put(24, ticks / 10 | 0);
    put(25, ticks);
    return textOf(units);
}

/** Reads a DateTime, or one of the three kinds that have an offset. */
export function readTime(kind: Kind): string | Date {
    const low = readUint32();
    const top = readUint32();
    const zone = top >>> 30;
    // 2^32 ticks are 429 seconds and 4,967,296 ticks. This keeps every step below 2^53.
    const high = top & 0x3fffffff;
    const rest = high * 4_967_296 + low;
    const whole = Math.floor(rest / 1e7);
    const seconds = high * 429 + whole;
    const ticks = rest - whole * 1e7 | 0;

    let minutes = kind === Kind.OffsetTime || kind === Kind.LocalTime ? readUint16() << 16 >> 16 : 0;
    const clock = kind === Kind.OffsetTime ? seconds + minutes * 60 : seconds;
    const isZoneLegal = kind === Kind.DateTime || (kind === Kind.LocalTime ? zone > 1 : !zone);
    if (!isZoneLegal || seconds >= endOfTime || clock >= endOfTime || clock < 0 || Math.abs(minutes) > 840) {
        invalid('time');
    }

    let length = ticks ? 27 : 19;
    for (let left = ticks; left && left % 10 === 0; left /= 10) {
        length--;
    }

    let text = clockText(clock, ticks).slice(0, length);
    if (kind !== Kind.DateTime || zone > 1) {
        if (kind === Kind.DateTime) {
            minutes = -Math.round(new Date(text).getTimezoneOffset());
        }

        text += (minutes < 0 ? '-' : '+') + clockText(Math.abs(minutes) * 60, 0).slice(11, 16);
    } else if (zone) {
        text += 'Z';
    }

    return form.dates ? new Date(text) : text;
}

export function spanText(ticks: bigint): string {
    const size = ticks < 0 ? -ticks : ticks;
    const seconds = Number(size / 10_000_000n);
    const fraction = Number(size % 10_000_000n);
    const days = seconds / 86_400 | 0;
    return (ticks < 0 ? '-' : '') + (days ? `${days}.` : '') + clockText(seconds, fraction).slice(11, fraction ? 27 : 19);
}
