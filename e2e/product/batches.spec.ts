import { refOf } from '../support/ai';
import { expect, test } from '../support/fixtures';

test('a batch over two pages gets one card, which marks what is not yet seen', async ({ ai, site, person }) => {
  site.page('/confirm', `<h1>Confirm</h1><button onclick="report('confirmed'); this.after('Booked')">Book</button>`);
  await site.show(`<form action="/confirm"><p><label>City <input name="city" value="Oslo"></label>
    <p><label><input type="checkbox" name="late"> Late</label><p><button>Next</button></form>`);
  const result = ai.call('act', {
    steps: [
      { do: 'fill', target: 'textbox "City"', value: 'Bern' },
      { do: 'check', target: 'checkbox "Late"', value: true },
      { do: 'click', target: 'button "Next"' },
      { do: 'click', target: 'button "Book"' },
    ],
  });
  await expect(person.cards).toContainText(/Oslo[^]*Bern[^]*button "Book"/);
  await expect(person.cards.getByRole('listitem').filter({ hasText: /not yet seen/i })).toHaveText(/button "Book"/);
  expect(await person.approve(result)).toMatch(/^completed[^]*Booked/);
  expect(site.requests).toEqual(['GET /confirm?city=Bern&late=on']);
  expect(site.reports).toEqual(['confirmed']);
});

test('an unseen target that is riskier than the card said stops the plan', async ({ ai, site, person }) => {
  await site.show(`<button onclick="box.hidden = false">Continue</button>
    <div role="dialog" id="box" hidden><h2>Delete everything?</h2><button onclick="report('yes')">Yes</button></div>`);
  const steps = ['Continue', 'Yes'].map((name) => ({ do: 'click', target: `button "${name}"` }));
  expect(await person.approve(ai.call('act', { steps }))).toMatch(
    /^failed \w+\naccess_denied.*more than the card showed.*\n1 of 2 steps ran[^]*Delete everything/,
  );
  expect(site.reports).toEqual([]);
});

test('a form that changes between two steps that did not touch it is not sent', async ({ ai, site, person }) => {
  await site.show(
    '<form method="post"><input aria-label="Amount" id="amount" value="9"><button>Send</button></form><p id="out"></p>',
  );
  const steps = [
    { do: 'highlight', target: '"Amount"' },
    { do: 'wait', value: 'Ready' },
    { do: 'click', target: 'button "Send"' },
  ];
  const result = ai.call('act', { steps });
  await person.press('Approve');
  // The ring of the first step shows that the approval has been checked and the plan is under way.
  await expect
    .poll(() => site.tab.evaluate('amount.getAnimations().some((ring) => ring.effect.getTiming().duration < 60_000)'))
    .toBe(true);
  await site.tab.evaluate(`amount.value = '900'; out.textContent = 'Ready'`);
  expect(await result).toMatch(/^failed \w+\nstale_target.*\n2 of 3 steps ran/);
  expect(site.requests).toEqual([]);
});

test.describe('on Autopilot', () => {
  test.use({ mode: 'Autopilot' });

  test('a batch stops at the first failure, and says which steps ran', async ({ ai, site }) => {
    site.page('/fail', 'No', 500);
    await site.show(`<button onclick="report('a'); this.after('A done')">A</button><button onclick="report('c')">C</button>
      <button onclick="fetch('/fail', { method: 'POST' })">Write</button>
      <form><input required aria-label="Name"><button>Save</button></form>`);
    const clicks = (...names: string[]) =>
      ai.call('act', { steps: names.map((name) => ({ do: 'click', target: `button "${name}"` })) });
    expect(await clicks('A', 'B', 'C')).toMatch(
      /^failed \w+\ntarget_not_found.*\n1 of 3 steps ran. Step 2 and those after it did not.[^]*A done/,
    );
    expect(await clicks('Write', 'C')).toMatch(/^failed[^]*1 of 2 steps ran[^]*POST \/fail 500/);
    expect(await clicks('Save', 'C')).toMatch(/^failed[^]*Invalid: textbox "Name"/);
    expect(
      await ai.call('act', {
        steps: [
          { do: 'click', target: 'button "C"' },
          { do: 'click', target: 'e999' },
        ],
      }),
    ).toMatch(/^stale_target: Step 2.*No step was run/);
    expect(await ai.call('act', { steps: [{ do: 'fill', target: 'textbox' }] })).toMatch(
      /^invalid_input: steps.0.value/,
    );
    expect(site.reports).toEqual(['a']);
  });

  test('a step waits for the cover that the step before it takes away', async ({ ai, site }) => {
    await site.show(`<button onclick="setTimeout(() => shade.remove(), 400)">Done</button>
      <p style="position: relative"><button onclick="report('deployed')">Deploy</button><span id="shade" style="position: absolute; inset: 0"></span></p>`);
    await ai.call('act', { steps: ['Done', 'Deploy'].map((name) => ({ do: 'click', target: `button "${name}"` })) });
    expect(site.reports).toEqual(['deployed']);
  });

  test('twenty clicks that arrive at once land, one each', async ({ ai, site }) => {
    const numbers = Array.from({ length: 20 }, (_, n) => n);
    await site.show(
      `${numbers.map((n) => `<button onclick="report(${n}); log.append(' ${n}')">B${n}</button>`).join('')}<p id="log"></p>`,
    );
    const outline = await ai.call('read_page');
    const replies = await Promise.all(
      numbers.map((n) => ai.call('click', { target: refOf(outline, `button "B${n}"`) })),
    );
    expect(replies.filter((reply) => !reply.startsWith('completed'))).toEqual([]);
    expect((site.reports as number[]).toSorted((a, b) => a - b)).toEqual(numbers);
  });

  test('a restless page still gets a short reply, and a late change comes with the next', async ({ ai, site }) => {
    site.page('/poll', 'ok');
    site.route('/stream', (response) => response.writeHead(200, { 'content-type': 'application/json' }).write('['));
    site.route('/never', () => undefined);
    await site.show(`<p id="frame"></p><p id="late"></p><button onclick="report('go'); fetch('/stream'); fetch('/never')">Go</button><button>Idle</button>
      <script>(function draw(time) { frame.textContent = time; requestAnimationFrame(draw); })(); setInterval(() => fetch('/poll'), 50)</script>`);
    const reply = await ai.call('click', { target: 'button "Go"' });
    expect(reply).toMatch(/^completed/);
    expect(reply).not.toContain('still loading');
    expect(reply.length).toBeLessThan(200);
    await site.tab.evaluate(`late.textContent = 'Export ready'`);
    expect(await ai.call('click', { target: 'button "Idle"' })).toContain('Export ready');
    expect(site.reports).toEqual(['go']);
  });

  test('waits end on text, its absence, a target, an address or a time', async ({ ai, site }) => {
    await site.show(`<button onclick="run()">Start</button><p id="out"></p><script>
      const pause = () => new Promise((resolve) => setTimeout(resolve, 500));
      async function run() {
        await pause(); out.textContent = 'Working'; await pause(); out.textContent = '';
        await pause(); out.innerHTML = '<button>Open</button>'; await pause(); history.pushState(null, '', '/done');
      }</script>`);
    const steps = [
      { do: 'click', target: 'button "Start"' },
      { do: 'wait', value: 'working' },
      { do: 'wait_gone', value: 'Working' },
      { do: 'wait', target: 'button "Open"' },
      { do: 'wait_url', value: '/done' },
      { do: 'wait', value: 10 },
      { do: 'read', find: 'open' },
    ];
    expect(await ai.call('act', { steps })).toMatch(/^completed \w+\n1 matching.\npage .*\/done\nbutton "Open" e\d+$/);
    expect(await ai.call('act', { steps: [{ do: 'wait', value: 'Never' }] })).toMatch(
      /^target_not_found.*has not appeared/,
    );
    expect(await ai.call('act', { steps: [{ do: 'wait', value: '90s' }] })).toMatch(/^too_large/);
  });

  test('a read is tried again when the page is replaced under it, but a change never is', async ({ ai, site }) => {
    site.page('/second', `<button onclick="report('again')">Send</button>`);
    // Each document keeps the page busy until it is gone, so that a call sent to it is never answered.
    const vanish = `location.href = '/second'; for (const end = Date.now() + 1500; Date.now() < end; );`;
    await site.show(`<p>First</p><button onclick="report('sent'); ${vanish}">Send</button>`);
    expect(await ai.call('click', { target: 'button "Send"' })).toMatch(/^completed/);
    expect(site.reports).toEqual(['sent']);

    await site.show(
      `<p>First</p><script>addEventListener('sitebridge:ask-gains', () => { ${vanish} }, { once: true })</script>`,
    );
    expect(await ai.call('act', { steps: [{ do: 'wait', target: 'button "Send"' }, { do: 'read' }] })).toContain(
      '/second',
    );

    site.route('/pay', (response) => response.destroy());
    await site.show(`<button onclick="report('paid'); fetch('/pay', { method: 'POST' })">Send</button>`);
    expect(await ai.call('click', { target: 'button "Send"' })).toMatch(/^unknown \w+\noutcome_lost/);
    expect(site.reports).toEqual(['sent', 'paid']);
  });
});
