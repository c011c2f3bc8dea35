// Requests that are of no use as tools.
import type { Endpoint } from './endpoint';

const STATIC_FILE = /\.(?:[cm]?js|css|map|wasm|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|mp[34]|webmanifest)$/i;
const STATIC_PLACE = /\/(?:(?:static|assets|dist|build)\/.*\.\w+$|manifest\.json$|(?:locales?|i18n[\w-]*)\/)/i;
const PLUMBING =
  /^(?:beacon|telemetry|rum|heartbeat|ping|csp_reports?|sockjs(?:_node)?|socket_io|webpack_hmr|cdn_cgi)$/;
/** Reading these may be just what the person wants. */
const REPORTING = /^(?:analytics|metrics|collect|track|tracking|envelope|(?:web_)?vitals|pageviews?|client_logs?)$/;
const SIGNING = /^(?:(?:log|sign)_?(?:in|out|off|on)|authenticate|authorize|(?:access_|refresh_)?token|csrf(?:_\w+)?)$/;

/** Why it is left out, by the first rule that fits. */
const RULES: readonly (readonly [reason: string, fits: (endpoint: Endpoint, isTraffic: boolean) => boolean])[] = [
  ['it signs in or out', ({ route }) => route.key === undefined && SIGNING.test(route.words.at(-1) ?? '')],
  ['it is a static file', ({ operation: { url } }, seen) => seen && (STATIC_FILE.test(url) || STATIC_PLACE.test(url))],
  [
    'it is analytics or telemetry',
    ({ route, method }, seen) =>
      seen && route.words.some((word) => PLUMBING.test(word) || (method !== 'GET' && REPORTING.test(word))),
  ],
  ['it gives a file', ({ operation, method }) => method === 'GET' && operation.response?.format === 'file'],
];

export function noiseIn(endpoint: Endpoint): string | undefined {
  return RULES.find(([, fits]) => fits(endpoint, endpoint.operation.source === 'traffic'))?.[0];
}
