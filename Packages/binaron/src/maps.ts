import { admitItem, Most } from './containers.js';
import { at, fail, form, invalid, message, peek, Price, readCount, seek, spendIfUnpacked, useOptions } from './cursor.js';
import { isScalar, Tag } from './format.js';
import { enter, leave, readValue } from './reader.js';
import { type Members, setMember } from './shapes.js';

/** `name` is the key as JSON spells it, unless it is a container. */
type Entry = [key: unknown, name: string | undefined, value?: unknown];

const keyFault = 'or repeated key';

/** `head` has what a prefix gave, and `id` is the map's number if it is shared. */
export function readMap(head: Members, depth: number, id: number): unknown {
    const map = new Map();
    const entries: Entry[] = [];
    const decimals = new Set<string>();
    const count = readCount();
    const inner = enter(depth);
    if (id && form.maps) {
        message.shared[id - 1] = map;
    }

    // What the map becomes is known only at its end, since any key may be a container.
    function readEntries(entry?: Entry): unknown {
        try {
            for (; entries.length < count; entry = undefined) {
                entry ??= readKey(inner, decimals);
                entry[2] = readValue(inner);
                admitItem(entries.push(entry), Most.Members);
            }
        } catch (error) {
            throw leave(error, entry?.[1] ?? entries.length, readEntries, entry);
        }

        const hasNames = !form.maps && entries.every(([, name]) => name !== undefined);
        for (const [key, name, value] of entries) {
            if (map.size === map.set(hasNames ? name : key, value).size) {
                invalid(keyFault);
            }

            if (hasNames) {
                setMember(head, name!, value);
            }
        }

        if (hasNames || form.maps) {
            return hasNames ? head : map;
        }

        // A reference from inside the map would have been given `head`.
        return id && form.references ? fail('Expected the option maps', 'mismatch') : entries.map(([Key, , Value]) => ({ Key, Value }));
    }

    return readEntries();
}

/** `decimals` has the decimal keys so far, without the zeros that make no difference to them. */
function readKey(depth: number, decimals: Set<string>): Entry {
    spendIfUnpacked(Price.Container);
    const tag = peek();
    const start = at;
    const key = readValue(depth) ?? invalid(keyFault);
    let name = (tag < 0 ? typeof key === 'string' : isScalar(tag)) ? `${key}` : undefined;
    if (typeof key === 'boolean') {
        name = key ? 'True' : 'False';
    } else if (tag >= Tag.Decimal && tag <= Tag.OffsetTime) {
        seek(start);
        useOptions({ decimals: true });
        name = `${readValue(depth)}`;
        useOptions(message.frames.options);
        if (tag < Tag.LocalTime && decimals.size === decimals.add(name.replace(/\.0+$|(\.\d*[1-9])0+$/, '$1')).size) {
            invalid(keyFault);
        }
    }

    return [key, name];
}
