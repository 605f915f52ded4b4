import { bytes, invalid, Price, readByte, readUint16, readUint32, spendIfUnpacked, take, view } from './cursor.js';
import { Kind, Tag } from './format.js';
import { fitFloat, halfOf, readDecimal, readInteger, shortest } from './numbers.js';
import { textOf, unitsOf } from './platform.js';
import { clockText, readTime, spanText } from './time.js';

/** The raw form of each tag from `LocalTime` to `OffsetTime`. */
const kinds = [
    Kind.LocalTime, Kind.SByte, Kind.Byte, Kind.Int16, Kind.UInt16, Kind.Int128, Kind.UInt128, Kind.Half, Kind.Single, Kind.Double, Kind.Char,
    Kind.DateTime, Kind.TimeSpan, Kind.DateOnly, Kind.TimeOnly, Kind.Guid, Kind.UtcTime, Kind.OffsetTime,
];

/** Where each byte of a Guid stands in its text. */
const guidPlaces = [6, 4, 2, 0, 11, 9, 16, 14, 19, 21, 24, 26, 28, 30, 32, 34];
const guidUnits = unitsOf('-'.repeat(36));

const hexDigit = (nibble: number): number => nibble + 48 + (9 - nibble >> 31 & 39);

/** Reads the payload of a tag from `Decimal` to `OffsetTime`. */
export function readScalar(tag: number): unknown {
    if (tag >= Tag.LocalTime) {
        return readRaw(kinds[tag - Tag.LocalTime]!);
    }

    const head = readByte();
    return readDecimal((tag - Tag.Decimal) * 4 + (head >> 5 & 3) + 1, head & 31, head >> 7, 0);
}

export function readRaw(kind: Kind): unknown {
    // Nearly all of the later kinds become text.
    spendIfUnpacked(kind > Kind.Double ? Price.String : 0);
    switch (kind) {
        case Kind.Double:
            return fitFloat(view.getFloat64(take(8), true));
        case Kind.Single:
            return fitFloat(shortest(view.getFloat32(take(4), true), Math.fround));
        case Kind.Half:
            return fitFloat(halfOf(readUint16()));
        case Kind.Char:
            return textOf([readUint16()]);
        case Kind.Guid: {
            const start = take(16);
            for (let i = 0; i < 16; i++) {
                guidUnits[guidPlaces[i]!] = hexDigit(bytes[start + i]! >> 4);
                guidUnits[guidPlaces[i]! + 1] = hexDigit(bytes[start + i]! & 15);
            }

            return textOf(guidUnits);
        }
        case Kind.SByte:
            return readByte() << 24 >> 24;
        case Kind.Byte:
            return readByte();
        case Kind.Boolean:
            return [false, true][readByte()] ?? invalid('Boolean');
        case Kind.Decimal: {
            const head = readUint32();
            return head & 0x7f00ffff ? invalid('decimal') : readDecimal(8, head >> 16 & 255, head >> 31, readUint32());
        }
        case Kind.DateOnly: {
            const days = readUint32();
            return days > 3_652_058 ? invalid('time') : clockText(days * 86_400, 0).slice(0, 10);
        }
        case Kind.TimeSpan:
        case Kind.TimeOnly: {
            const ticks = view.getBigInt64(take(8), true);
            return kind === Kind.TimeOnly && (ticks < 0 || ticks >= 864e9) ? invalid('time') : spanText(ticks);
        }
        default:
            // The integers come in pairs, signed and unsigned, each twice as wide as the one before.
            return kind > Kind.UInt128 ? readTime(kind) : readInteger(1 << (kind - Kind.SByte >> 1), kind % 2 > 0);
    }
}
