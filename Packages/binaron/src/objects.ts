import { checkRoom, Most } from './containers.js';
import { form, peek, spend, take, unexpected } from './cursor.js';
import { isStringToken, Tag } from './format.js';
import { node } from './platform.js';
import { leave, readValue } from './reader.js';
import { type Members, setMember, type Shape } from './shapes.js';

/** The number of builders so far, or NaN once one was refused. */
let builders = 0;

/** Reads the members of an object with a shape. Only a prefix gives a `target`. */
export function readShaped(shape: Shape, depth: number, target?: Members): Members {
    spend(shape.cost);
    if (!target && (form.generateCode ?? node)) {
        if (shape.builder) {
            return shape.builder(depth);
        }

        if (++shape.uses === 16 && shape.isPlain && shape.names.length < 128 && builders >= 0) {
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
    const each = (template: string): string => names.map((_, i) => template.replace(/#/g, `${i}`)).join('');
    const values = each('v#,');
    const source = `function C(${values}){${each('this[n#]=v#;')}}C.prototype=Object.prototype;return d=>{let ${values}e;`
        + `try{if(${each('(v#=r(d,!0))!==void 0&&')}1)return new C(${values})}catch(x){e=x}return f(d,[${values}],e)}//${builders++}`;

    // The builder stops at an absent member or an error, and the ordinary loop takes over from there.
    const takeOver = (depth: number, read: unknown[], error: unknown): Members => {
        const target: Members = {};
        let index = 0;
        for (; read[index] !== undefined; index++) {
            target[names[index]!] = read[index];
        }

        if (error) {
            throw leave(error, names[index], readMembers, shape, depth, target, index);
        }

        return readMembers(shape, depth, target, index + 1);
    };

    try {
        // oxlint-disable-next-line no-new-func
        shape.builder = Function(`${each('n#,')}r,f`, source)(...names, readValue, takeOver) as Shape['builder'];
    } catch {
        builders = NaN;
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
                checkRoom(++count, Most.Members);
            }

            setMember(target, name, readValue(depth));
        }
    } catch (error) {
        throw leave(error, name, readNamed, target, depth, count, name);
    }
}
