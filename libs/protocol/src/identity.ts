import { version } from '../../../package.json';

export const VERSION: string = version;
export const DEFAULT_PORT = 4319;

/** Follows from the `key` in the extension's manifest, so it is the same on every machine. */
export const EXTENSION_ID = 'cmdlglckejmijkcmakgbmiakdcaghgje';
export const EXTENSION_ORIGIN = `chrome-extension://${EXTENSION_ID}`;
export const PANEL_URL = `${EXTENSION_ORIGIN}/panel.html`;
export const RELAY_PATH = '/relay';
