/** What went wrong. These are the values of `BinaronErrorKind` in .NET. */
export type BinaronErrorKind = 'malformed' | 'truncated' | 'mismatch' | 'limit' | 'unsupported';

/** A message that cannot be read, or a value that cannot be written. */
export class BinaronError extends Error {
    override readonly name = 'BinaronError';

    constructor(
        readonly kind: BinaronErrorKind,
        /** The message, without the place. */
        readonly reason: string,
        /** The byte at which the fault lies. Inside a compressed message, it counts the expanded bytes. */
        readonly offset = 0,
        /** The value at which the fault lies, such as `$.lines[1].price`. */
        readonly path = '$',
    ) {
        super(`${reason}. Path: ${path}, offset ${offset}.`);
    }
}
