import { execFileSync, spawnSync } from 'node:child_process';
import { expect } from '../support/fixtures';
import { HAS_XVFB, share, test } from './fixtures';

/** The bar's close button, which is the same as its Cancel, from the window's right edge and the page's top. */
const CLOSE = { x: -30, y: -28 };

test.skip(!HAS_XVFB || !!spawnSync('xdotool', ['--version']).error, 'This needs a real window and a real mouse.');

test("Cancel on Chrome's debugging bar ends the watch and the emulation, until the person resumes", async ({
  headed,
  display,
  gateway,
  serve,
  connect,
}) => {
  const server = await serve('app.test');
  server.page(
    '/',
    `<button onclick="report({ trusted: event.isTrusted })">Go</button><script>
      console.error('Page speaks');
      onload = () => report('loaded visible');
      const dark = matchMedia('(prefers-color-scheme: dark)');
      dark.onchange = () => report({ dark: dark.matches });
      const full = innerHeight;
      onresize = () => report({ bar: full - innerHeight, right: screenX + outerWidth, top: screenY + outerHeight - innerHeight });
    </script>`,
  );
  const site = await share(gateway, headed, server);
  const ai = await connect(site);
  const switchOn = () => headed.command({ command: 'switch', siteId: site.id, name: 'devtools', on: true });
  await switchOn();
  await expect.poll(() => ai.call('get_last_error')).toContain('Page speaks');
  expect(await ai.call('emulate', { color_scheme: 'dark' })).toMatch(/^completed/);
  await expect.poll(() => server.reports).toContainEqual({ dark: true });

  // The bar slides in, and Chrome ignores presses on what has only just appeared.
  await expect
    .poll(
      () => {
        const { right, top } = (server.reports.findLast((report: any) => report.bar > 0) as any) ?? {
          right: 0,
          top: 0,
        };
        const spot = [right + CLOSE.x, top + CLOSE.y].map(String);
        if (right)
          execFileSync('xdotool', ['mousemove', ...spot, 'click', '1'], { env: { ...process.env, DISPLAY: display } });
        return server.reports;
      },
      { intervals: [500] },
    )
    .toContainEqual({ dark: false });

  await expect.poll(() => ai.call('get_last_error')).toMatch(/^debugger_unavailable.*pressed Cancel/);
  await ai.call('navigate', { url: 'reload' });
  expect(await ai.call('click', { target: 'button "Go"' })).toMatch(/^completed/);
  expect(server.reports).toContainEqual({ trusted: false });
  expect(await ai.call('list_network_requests')).toMatch(/^debugger_unavailable.*pressed Cancel/);

  await switchOn();
  await expect.poll(() => ai.call('get_last_error')).toContain('Page speaks');
});
