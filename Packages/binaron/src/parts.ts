import { exceed, form, invalid, peek, readByte, readString } from './cursor.js';
import { numberGrammar } from './decimal.js';
import { Tag } from './format.js';
import { bigintOf, fitInteger, fitNumber } from './numbers.js';
import { unitsOf } from './platform.js';
import { admitString, leave } from './reader.js';

/** Reads the parts of a string, a BigInteger or a Number, of which `text` has come so far. */
export function readParts(tag: number, length: number, text: string): unknown {
    // Each byte of a BigInteger but the last gives more than 2.408 digits.
    if (tag !== Tag.StringParts && (tag === Tag.Number ? length : (length - 1) * 2.408) > (form.maxDigits ?? 10_000)) {
        exceed('maxDigits');
    }

    try {
        while (text.length < length) {
            admitString(length);
            peek();
            text += readString(readByte());
        }
    } catch (error) {
        throw leave(error, undefined, readParts, tag, length, text);
    }

    if (!length || text.length > length) {
        invalid('length');
    }

    if (tag === Tag.Number) {
        return numberGrammar.test(text) ? fitNumber(text) : invalid('number');
    }

    if (tag === Tag.BigInteger) {
        return /[^\0-\xff]/.test(text) ? invalid('number') : fitInteger(bigintOf(unitsOf(text), 0, length, true));
    }

    return text;
}
