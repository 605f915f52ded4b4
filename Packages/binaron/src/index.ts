export { Decimal } from './decimal.js';
export { decode } from './decode.js';
export { encode } from './writer.js';
export { BinaronError, type BinaronErrorKind } from './error.js';
export { type BinaronRequestInit, decodeResponse, fetchItems, fetchValue, HttpError, mediaType } from './fetch.js';
export { decodeLog } from './log.js';
export type { Bytes, ByteSource, DecodeOptions, EncodeOptions } from './options.js';
export { decodeAsync, decodeItems, decodeMessages } from './streams.js';
