export const numberGrammar = /^(-?)(0|[1-9]\d*)(?:\.(\d+))?([eE][+-]?\d+)?$/;

/** A number with exactly these digits, trailing zeros included. It is written as a .NET `decimal` where one can hold it. */
export class Decimal {
    /** @param text A number as JSON spells it, such as `12.50`. Anything else is a `SyntaxError`. */
    constructor(readonly text: string) {
        if (typeof text !== 'string' || !numberGrammar.test(text)) {
            throw new SyntaxError('Invalid number');
        }
    }

    /** The digits. */
    toString(): string {
        return this.text;
    }

    /** The digits, as a string, so that `JSON.stringify` loses none. */
    toJSON(): string {
        return this.text;
    }
}
