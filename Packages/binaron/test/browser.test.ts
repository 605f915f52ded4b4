import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import type * as Binaron from 'binaron';
import type { Browser, Page } from 'playwright-core';
import { golden } from './support/checkout.js';
import type * as Golden from './support/golden.js';
import { type Peer, startBrowser, startPeer, withoutBrowser } from './support/peer.js';
import type * as Service from './support/service.js';
import { serviceResult } from './support/service.js';

const modules = { binaron: '/dist/index.js', golden: '/build/test/support/golden.js', service: '/build/test/support/service.js' };

describe('in Chromium, under a strict Content Security Policy', { skip: withoutBrowser }, () => {
    let peer: Peer;
    let browser: Browser;
    let page: Page;
    before(async () => {
        [peer, browser] = await Promise.all([startPeer(), startBrowser()]);
        page = await browser.newPage();
        await page.goto(`${peer.address}/page`);
    });
    after(async () => {
        peer.stop();
        await browser.close();
    });

    test('every golden message, stream and log gives its value or is refused', async () => {
        const failures = await page.evaluate(async ([paths, text]) => {
            const { checkGolden } = await import(paths.golden) as typeof Golden;
            return checkGolden(await import(paths.binaron) as typeof Binaron, JSON.parse(text) as Golden.Golden);
        }, [modules, JSON.stringify(golden)] as const);
        assert.deepEqual(failures, []);
    });

    test('the order service takes and gives binary', async () => {
        const result = await page.evaluate(async paths => (await import(paths.service) as typeof Service).useService(await import(paths.binaron) as typeof Binaron, ''), modules);
        assert.deepEqual(result, serviceResult);
    });

    test('seeded values equal their JSON, also compressed, and the policy sees nothing unless code is asked for', async () => {
        const result = await page.evaluate(async paths => {
            const { fetchValue, encode, decode } = await import(paths.binaron) as typeof Binaron;
            let violations = 0;
            const violated = new Promise(resolve => document.addEventListener('securitypolicyviolation', () => resolve(++violations)));
            const json = JSON.stringify(await fetchValue('/api/samples?seed=6&count=500', { headers: { accept: 'application/json' } }));
            const values = [
                await fetchValue('/api/samples?seed=6&count=500'),
                await fetchValue('/stored?seed=6&count=500&checksum=true&compress=true&compact=true'),
                decode(encode(JSON.parse(json))),
            ];
            const byDefault = violations;
            values.push(await fetchValue('/api/samples?seed=6&count=500', { generateCode: true }));
            await violated;
            return { equal: values.map(value => JSON.stringify(value) === json), byDefault };
        }, modules);
        assert.deepEqual(result, { equal: [true, true, true, true], byDefault: 0 });
    });
});
