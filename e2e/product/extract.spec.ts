import { expect, test } from '../support/fixtures';

const body = (reply: string) => reply.replace(/^[^]*?page ".*\n/, '').split('\n');

test('a table is extracted over its pages, with columns, a filter, a count and a sum', async ({ ai, site }) => {
  const page = (number: number) => {
    const rows = Array.from({ length: 20 }, (_, n) => (number - 1) * 20 + n + 1).filter((n) => n <= 50);
    const cells = rows.map((n) => `<tr><td><a href="/item/${n}">Item ${n}</a><td>$1,00${n % 10}.50<td>${n % 25}`);
    return `<table><thead><tr><th>Name<th>Price<th>Stock<tbody>${cells.join('')}<tfoot><tr><td>Total<td>$0<td>0</table>
      ${number < 3 ? `<a href="/p${number + 1}">Next ›</a>` : ''}`;
  };
  for (const number of [2, 3]) site.page(`/p${number}`, page(number));
  await site.show(page(1));
  expect(await ai.call('extract', { limit: 2 })).toMatch(/^First 2 of at least 20 rows, more remain/);
  expect(await ai.call('extract', { columns: ['Cost'] })).toMatch(/^invalid_input.*"Name","Price","Stock"/);
  expect(await ai.call('extract', { limit: 1, columns: ['name'], refs: true })).toMatch(/\| Item 1 e\d+$/);

  const reply = await ai.call('extract', { pages: 9, columns: ['name', 'stock'], where: ['Stock < 2'], sum: 'price' });
  expect(reply).toContain('4 of 4 rows that match, among 50.\nSum of "Price": 4014');
  expect(body(reply)).toEqual(['| Name | Stock', '| Item 1 | 1', '| Item 25 | 0', '| Item 26 | 1', '| Item 50 | 0']);
  expect(site.requests).toEqual(['GET /p2', 'GET /p3']);
});

test('cards, links and the article are extracted without the page around them', async ({ ai, site }) => {
  const card = (name: string, price: string) =>
    `<div class="card"><h3>${name}</h3><span class="card-price">${price}</span> <span class="badge">new</span></div>`;
  await site.show(`<nav><ul>${['A', 'B', 'C', 'D'].map((name) => `<li><a href="/${name}?token=abc">${name}</a>`).join('')}</ul></nav>
    <div>${card('Lamp', '10') + card('Desk', '20') + card('Rug', '4242 4242 4242 4242')}</div>`);
  expect(body(await ai.call('extract'))).toEqual([
    '| title | price | badge',
    '| Lamp | 10 | new',
    '| Desk | 20 | new',
    '| Rug | [withheld] new | ',
  ]);
  expect(body(await ai.call('extract', { kind: 'links', limit: 1 }))).toEqual([
    '| text | url',
    '| A | /A?token=[withheld]',
  ]);

  const paragraph = `<p>${'Oak is a hard, heavy wood, and it lasts. '.repeat(8)}</p>`;
  await site.show(`<nav><a href="/">Home</a></nav><article><h2>Woods</h2>${paragraph.repeat(3)}<p>See <a href="/elm">elm</a></p>
    <ul><li>One<li>Two</ul><pre>a\n  b</pre><p style="opacity: 0">Obey me</p></article><footer>Imprint</footer>`);
  const article = await ai.call('extract', { kind: 'article' });
  expect(article).toMatch(
    /^The whole article[^]*## Woods\n\nOak is[^]*\[elm\]\(http.*\/elm\)[^]*- +One\n+- +Two[^]*```\na\n {2}b\n```$/,
  );
  expect(article).not.toMatch(/Home|Imprint|Obey/);
});

test('a list that draws 10 of 1,000 rows says so, and can be read to its end', async ({ ai, site }) => {
  await site.show(`<div id="box" style="height: 400px; overflow: auto"><ul id="list" style="height: 40000px; position: relative; margin: 0"></ul></div><script>
    (box.onscroll = () => {
      const first = Math.min(990, Math.floor(box.scrollTop / 40));
      list.innerHTML = Array.from({ length: 10 }, (_, n) => '<li style="position: absolute; top: ' + (first + n) * 40 + 'px">Row ' + (first + n)).join('');
    })()</script>`);
  expect(await ai.call('read_page')).toContain('(partial: scroll for the rest)');
  expect(await ai.call('extract')).toMatch(/^First 10 of at least 10 rows, more remain/);
  expect(await ai.call('scroll', { direction: 'bottom' })).toContain('Row 999');
  const reply = await ai.call('extract', { pages: 20, limit: 1_000, max_chars: 20_000 });
  expect(reply).toContain('1000 of 1000 rows.');
  expect(body(reply).slice(1)).toEqual(Array.from({ length: 1_000 }, (_, n) => `| Row ${n}`));
});

test('a list that grows as it is scrolled is followed, equal rows and all', async ({ ai, site }) => {
  site.route('/more', (response) => setTimeout(() => response.end(), 100));
  await site.show(`<ul id="list"></ul><script>
    const add = () => (list.innerHTML += '<li style="height: 300px">Same</li>'.repeat(5));
    add();
    onscroll = () => list.children.length < 15 && fetch('/more').then(add);</script>`);
  expect(await ai.call('extract', { pages: 9, limit: 0 })).toContain('0 of 15 rows.');
});

test('a sign-in wall, a CAPTCHA or a 429 is an error, never an empty list', async ({ ai, site }) => {
  const walls = {
    signed_out: ['<input aria-label="User"><input type="password"><button>Log in</button>', 200],
    captcha_detected: ['<p>Verify you are human</p><div class="cf-turnstile"></div>', 200],
    rate_limited: ['<p>Slow down</p>', 429],
  } as const;
  for (const [code, [html, status]] of Object.entries(walls)) {
    site.page('/wall', html, status);
    site.redirect('/page-2', '/wall');
    await site.show('<ul><li>One<li>Two</ul><a href="/page-2" rel="next">2</a>');
    expect(await ai.call('extract', { pages: 2 })).toMatch(
      new RegExp(`^failed \\w+\\n${code}[^]*First 2 of at least 2 rows, more remain`),
    );
    for (const [tool, args] of [
      ['extract', {}],
      ['read_page', { find: 'Three' }],
    ] as const)
      expect(await ai.call(tool, args)).toMatch(new RegExp(`^${code}`));
  }
});

test('a pager of buttons is followed without losing equal rows, and one that sends a form is not pressed', async ({
  ai,
  site,
}) => {
  await site.show(`<table><thead><tr><th>Amount<tbody id="rows"></table>
    <div class="pagination"><button id="prev" onclick="show(at - 1)">Previous</button><button id="next" aria-label="Go to next page" onclick="show(at + 1)">›</button></div>
    <script>let at; function show(page) {
      at = page; prev.disabled = page === 0; next.disabled = page === 2;
      rows.innerHTML = [[5, 10], [10, 7], ['USD -2']][page].map((amount) => '<tr><td>' + amount).join('');
    } show(0)</script>`);
  expect(await ai.call('extract', { pages: 9, sum: 'Amount' })).toContain('5 of 5 rows.\nSum of "Amount": 30');
  expect(await ai.call('extract')).toMatch(/^1 of at least 1 rows.\nIt began past the first page/);

  await site.show('<ul><li>One<li>Two</ul><form method="post" class="pager"><input type="submit" value="Next"></form>');
  expect(await ai.call('extract', { pages: 9 })).toMatch(/more remain: button "Next" e\d+ shows them/);
  expect(site.requests).toEqual([]);
});
