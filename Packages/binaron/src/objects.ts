import { admitItem, Most } from './containers.js';
import { form, peek, Price, spend, spendIfUnpacked, take, unexpected } from './cursor.js';
import { isStringToken, Tag } from './format.js';
import { node } from './platform.js';
import { leave, readValue } from './reader.js';
import { type Members, setMember, type Shape } from './shapes.js';

let builders = 0;

/** Reads the members of an object with a shape. Only a prefix gives a `target`. */
export function readShaped(shape: Shape, depth: number, target?: Members): Members {
    spend(shape.cost);
    spendIfUnpacked(shape.names.length * Price.Member);
    if (!target && (form.generateCode ?? node)) {
        if (shape.builder) {
            return shape.builder(depth);
        }

        if (++shape.uses === 16 && shape.isPlain && shape.names.length < 128) {
            generateBuilder(shape);
        }
    }

    return readMembers(shape, depth, target ?? {}, 0);
}

function readMembers(shape: Shape, depth: number, target: Members, index: number): Members {
    const { names } = shape;
    try {
        for (; index < names.length; index++) {
            const value = readValue(depth, true);
            if (value === undefined) {
                continue;
            }

            if (shape.isPlain) {
                target[names[index]!] = value;
            } else {
                setMember(target, names[index]!, value);
            }
        }
    } catch (error) {
        throw leave(error, names[index], readMembers, shape, depth, target, index);
    }

    return target;
}

/** The source is made of numbers alone, and the names are its arguments. The last number keeps engines from sharing it. */
function generateBuilder(shape: Shape): void {
    const { names } = shape;
    const members = names.map((_, i) => `if((v=r(d,!0))!==void 0)this[n${i}]=v;i++;`).join('');
    const source = `function C(d){let i=0,v;try{${members}}catch(e){throw f(e,d,this,i)}}C.prototype=Object.prototype;return d=>new C(d)//${builders++}`;

    // The ordinary loop goes on where the builder had to stop.
    const stop = (error: unknown, depth: number, target: Members, index: number): unknown => leave(error, names[index], readMembers, shape, depth, target, index);
    try {
        // oxlint-disable-next-line no-new-func
        shape.builder = Function(...names.map((_, i) => `n${i}`), 'r,f', source)(...names, readValue, stop) as Shape['builder'];
    } catch {
        // It is forbidden here.
    }
}

export function readNamed(target: Members, depth: number, count: number, name?: string): Members {
    try {
        for (; ; name = undefined) {
            if (name === undefined) {
                const tag = peek();
                if (tag === Tag.End) {
                    take(1);
                    return target;
                }

                if (tag >= 0 && !isStringToken(tag) && tag !== Tag.SharedString && tag !== Tag.StringParts) {
                    unexpected(tag);
                }

                name = readValue(depth) as string;
                admitItem(++count, Most.Members);
            }

            setMember(target, name, readValue(depth));
        }
    } catch (error) {
        throw leave(error, name, readNamed, target, depth, count, name);
    }
}
