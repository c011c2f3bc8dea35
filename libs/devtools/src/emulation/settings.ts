import { isRefusal, LIMITS, refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import { DEVICES, type NETWORKS, type Size } from './presets';

/** What is emulated in a tab. */
export interface Emulation {
  readonly device?: keyof typeof DEVICES;
  /** In place of the device's own size. */
  readonly viewport?: Size;
  readonly colorScheme?: 'light' | 'dark';
  readonly locale?: string;
  readonly timezone?: string;
  readonly network?: keyof typeof NETWORKS;
}

const { minViewportSide: MIN, maxViewportSide: MAX } = LIMITS;
const BAD = {
  viewport: `viewport is a width and a height from ${MIN} to ${MAX}, such as 390x844.`,
  device: `device is one of ${Object.keys(DEVICES).join(', ')}. For another size, add a viewport.`,
  locale: 'locale is a language tag that Chrome knows, such as de-DE.',
  timezone: 'timezone is an IANA name, such as Asia/Tokyo or UTC.',
};

function sizeOf(text: string): Size | undefined {
  const [width = 0, height = 0] = /^(\d+)(?:px)?\s*[x×*,]\s*(\d+)(?:px)?$/i.exec(text)?.slice(1).map(Number) ?? [];
  return [width, height].every((side) => side >= MIN && side <= MAX) ? { width, height } : undefined;
}

function deviceOf(text: string): Emulation['device'] {
  return (Object.keys(DEVICES) as (keyof typeof DEVICES)[]).find((name) => name === text.toLowerCase());
}

function localeOf(text: string): string | undefined {
  return Intl.DateTimeFormat.supportedLocalesOf(text.replaceAll('_', '-'))[0];
}

/** Intl also takes an offset, which Chrome cannot emulate. It may answer with a zone's older name, so that only mends the case. */
function timezoneOf(text: string): string | undefined {
  const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: text }).resolvedOptions();
  if (/^[+-]/.test(timeZone)) return undefined;
  return text === text.toLowerCase() || timeZone.toLowerCase() === text.toLowerCase() ? timeZone : text;
}

function parsed<Value>(
  name: keyof typeof BAD,
  text: string | undefined,
  parse: (text: string) => Value | undefined,
): Value | Refusal | undefined {
  if (text === undefined) return undefined;
  const refusal = refuse('invalid_input', `${BAD[name]} Nothing was changed.`);
  try {
    return parse(text) ?? refusal;
  } catch {
    return refusal;
  }
}

/** The settings that a step names, and no others. */
export function emulationAsked(step: Omit<StepOf<'emulate'>, 'do'>): Emulation | Refusal {
  const entries = Object.entries({
    device: parsed('device', step.device, deviceOf),
    viewport: parsed('viewport', step.viewport, sizeOf),
    colorScheme: step.color_scheme,
    locale: parsed('locale', step.locale, localeOf),
    timezone: parsed('timezone', step.timezone, timezoneOf),
    network: step.network,
  }).filter(([, value]) => value !== undefined);
  return entries.map(([, value]) => value).find(isRefusal) ?? (Object.fromEntries(entries) as Emulation);
}

/** A new device brings its own size. */
export function addEmulation(before: Emulation, asked: Emulation): Emulation {
  const sum = { ...before, ...(asked.device && { viewport: undefined }), ...asked };
  return sum.network === 'full' ? { ...sum, network: undefined } : sum;
}

/** Empty if nothing is emulated. */
export function emulationText({ device, viewport, colorScheme, locale, timezone, network }: Emulation): string {
  const size = viewport ?? (device && DEVICES[device]);
  return [
    device && `device ${device}`,
    size && `viewport ${size.width}x${size.height}`,
    colorScheme && `color scheme ${colorScheme}`,
    locale && `locale ${locale}`,
    timezone && `timezone ${timezone}`,
    network && `network ${network}`,
  ]
    .filter(Boolean)
    .join(', ');
}
