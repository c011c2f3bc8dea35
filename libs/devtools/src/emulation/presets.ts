import type { Protocol } from 'devtools-protocol';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Device extends Size {
  readonly pixelRatio: number;
  /** It has a touch screen, and lays pages out as a phone does. */
  readonly mobile: boolean;
  /** Given Chrome's major version. With none, the browser stays itself. */
  readonly identity?: (version: string) => Protocol.Emulation.SetUserAgentOverrideRequest;
}

/** Safari sends no client hints, and Chrome sends none for a user agent that comes without them. */
function safari(platform: string, system: string): Device['identity'] {
  const userAgent = `Mozilla/5.0 (${platform}; CPU ${system} 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1`;
  return () => ({ userAgent, platform });
}

function android(model: string): Device['identity'] {
  return (version) => ({
    userAgent: `Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${version}.0.0.0 Mobile Safari/537.36`,
    platform: 'Linux armv81',
    userAgentMetadata: { platform: 'Android', platformVersion: '15.0.0', architecture: '', model, mobile: true },
  });
}

export const DEVICES = {
  iphone: { width: 390, height: 844, pixelRatio: 3, mobile: true, identity: safari('iPhone', 'iPhone OS') },
  pixel: { width: 412, height: 915, pixelRatio: 2.625, mobile: true, identity: android('Pixel 8') },
  ipad: { width: 820, height: 1180, pixelRatio: 2, mobile: true, identity: safari('iPad', 'OS') },
  laptop: { width: 1366, height: 768, pixelRatio: 1, mobile: false },
  desktop: { width: 1920, height: 1080, pixelRatio: 1, mobile: false },
} as const satisfies Record<string, Device>;

const KBIT = 1_000 / 8;

function link(latency: number, downKbit: number, upKbit: number): Protocol.Network.EmulateNetworkConditionsRequest {
  return { offline: false, latency, downloadThroughput: downKbit * KBIT, uploadThroughput: upKbit * KBIT };
}

const FULL = { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: -1 };

/** The figures of Chrome DevTools' presets, which allow for throttling by request and not by packet. */
export const NETWORKS = {
  offline: { ...FULL, offline: true },
  'slow-3g': link(2_000, 400, 400),
  'slow-4g': link(562.5, 1_440, 675),
  'fast-4g': link(165, 8_100, 1_350),
  full: FULL,
} as const;
