import { Decimal } from 'binaron';

export class Random {
    constructor(private state: number) {}

    below(limit: number): number {
        this.state = Math.imul(this.state, 1_664_525) + 1_013_904_223 >>> 0;
        return Math.floor(this.state / 2 ** 32 * limit);
    }

    pick<T>(choices: T[]): T {
        return choices[this.below(choices.length)]!;
    }

    some<T>(create: (index: number) => T): T[] {
        return Array.from({ length: this.below(this.below(8) ? 5 : 20) }, (_, index) => create(index));
    }

    text(): string {
        const top = this.pick([128, 256, 0x10000]);
        return Array.from({ length: this.below(this.below(200) ? this.pick([8, 70, 300]) : 20_000) }, () => String.fromCharCode(this.below(top))).join('');
    }

    /** A value that comes back from `decode` as it is, given the options in `exact`. */
    value(depth: number): unknown {
        const sign = this.pick([1, -1]);
        const scalars = [
            () => this.pick([null, true, false, 0, -0, NaN, Infinity, -Infinity]),
            () => sign * (2 ** this.below(53) + this.below(3) - 1) || 0,
            () => sign * (this.below(1e9) + 0.5) * 2 ** (this.below(200) - 100) / 3,
            () => BigInt(sign) * (2n ** BigInt(54 + this.below(this.pick([12, 300]))) + BigInt(this.below(3) - 1)),
            () => new Decimal(`${sign * (1 + this.below(10 ** this.below(15)))}.${'0123456789012'.slice(this.below(13))}0`),
            () => new Date(this.below(3_652_058) * 86_400_000 + this.below(86_400_000) - 62_135_596_800_000),
            () => this.text(),
            () => Uint8Array.from(this.some(() => this.below(256))),
        ];
        const containers = [
            () => this.some(() => this.value(depth - 1)),
            () => Object.fromEntries(this.some(() => [this.pick(['a', 'b', 'é', '名', '', '__proto__', 'toString', 'x y']), this.value(depth - 1)])),
            () => new Map(this.some(index => [index * 1000, this.value(depth - 1)]).concat([[-1, null]]) as [number, unknown][]),
        ];
        return this.pick<() => unknown>(depth && this.below(3) ? containers : scalars)();
    }
}

export const exact = { bigint: true, decimals: true, dates: true, maps: true, typedArrays: true, nonFinite: true };
