import { addEmulation, emulationAsked, emulationText } from './settings';

test.each(['390x844', '390 x 844', '390×844', '390X844', '390px x 844px'])('%s is a viewport', (viewport) => {
  expect(emulationAsked({ viewport })).toEqual({ viewport: { width: 390, height: 844 } });
});

test.each([
  ['viewport', '390'],
  ['viewport', '0x0'],
  ['viewport', '99999x800'],
  ['device', 'constructor'],
  ['locale', 'not a tag'],
  ['locale', 'zz'],
  ['timezone', 'Mars/Base'],
  ['timezone', '+09:00'],
])('%s %s is refused by name', (name, value) => {
  expect(emulationAsked({ color_scheme: 'dark', [name]: value })).toEqual({
    code: 'invalid_input',
    message: expect.stringMatching(`^${name} is`),
  });
});

test('names are put in their usual spelling', () => {
  expect(emulationAsked({ device: 'iPhone', locale: 'pt_br', timezone: 'asia/tokyo' })).toEqual({
    device: 'iphone',
    locale: 'pt-BR',
    timezone: 'Asia/Tokyo',
  });
});

test('settings add up, but a new device brings its own size and full speed is no setting', () => {
  const before = { viewport: { width: 500, height: 500 }, locale: 'de', network: 'offline' } as const;
  expect(emulationText(addEmulation(before, { device: 'pixel', network: 'full' }))).toBe(
    'device pixel, viewport 412x915, locale de',
  );
});
