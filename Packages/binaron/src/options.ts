/** How a message is read. With none of these, the result is what `response.json()` would have given. */
export interface DecodeOptions {
    /** An integer that a `number` cannot hold safely is a `bigint`, not a string. */
    bigint?: boolean;
    /** A decimal, and a JSON number that travelled as text, is a `Decimal` with all its digits. */
    decimals?: boolean;
    /** A `DateTime` or `DateTimeOffset` is a `Date`. That drops the offset, and what is finer than a millisecond. */
    dates?: boolean;
    /** A map is a `Map`, whose keys keep their types. */
    maps?: boolean;
    /** Bytes are a `Uint8Array`, and other raw arrays of numbers are typed arrays too. */
    typedArrays?: boolean;
    /** NaN and the infinities are numbers, not strings. */
    nonFinite?: boolean;
    /** A reference is the very object, so that the result may have cycles, and there is no `$id`, `$ref` or `$values`. */
    references?: boolean;
    /** The member that a type identifier becomes, or null to drop identifiers. The default is `$type`. */
    discriminator?: string | null;
    /** Refuses a message that has no checksums. Those that a message has are always verified. */
    checksum?: boolean;
    /** Builds objects faster, with `new Function`. It is on in Node.js. In a browser it is off, since a policy reports even a try. */
    generateCode?: boolean;
    /** The bytes of one message, after expanding it. There is no limit by default. */
    maxMessageSize?: number;
    /** The nesting of objects and collections. The default is 512. */
    maxDepth?: number;
    /** The bytes of one string. The default is 1,000,000,000. */
    maxValueSize?: number;
    /** The digits of one number. The default is 10,000. */
    maxDigits?: number;
    /** The lists of names that one message defines. The default is 4,096. */
    maxShapes?: number;
    /** How many times its size a message may expand to, through names, shared strings, compression and what is built from it. The default is 256. */
    maxExpansion?: number;
    /** The bytes that any message may expand to, on top of `maxExpansion`. The default is 64 MiB. */
    expansionAllowance?: number;
}

/** How a value is written. */
export interface EncodeOptions {
    /** Keeps shared objects and cycles. A .NET reader needs `PreserveReferences`. */
    references?: boolean;
    /** Gives each frame a checksum. */
    checksum?: boolean;
    /** Writes `$type` as the format's type identifier, not as a member. Only a .NET factory whose base type is `object` needs that. */
    identifiers?: boolean;
    /** The nesting of objects and collections, which is what stops a cycle. The default is 512. */
    maxDepth?: number;
}

/** Bytes that are all there. */
export type Bytes = ArrayBufferView | ArrayBuffer;

/** Bytes, a web stream, or anything that yields chunks, such as a Node.js stream. */
export type ByteSource = Bytes | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;
