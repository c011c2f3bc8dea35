import { Injectable } from '@nestjs/common';
import { isRefusal, prove, randomHex, refuse, type BrowserData } from '@sitebridge/protocol';
import { PairingService } from '../pairing/pairing.service';
import { sameSecret } from '../runtime/secrets';
import { Catalog } from '../storage/catalog';
import type { Link } from './link';
import { RelayService } from './relay.service';

const NOT_PAIRED = refuse('access_denied', 'This browser is not paired with this gateway. Unpair, then pair it again.');
const WRONG_PROOF = refuse('access_denied', "The proof does not match this browser's key. Unpair, then pair it again.");

/** All that a socket can do before it has proved a browser's key. Any failure closes it. */
@Injectable()
export class SignOnService {
  constructor(
    private readonly catalog: Catalog,
    private readonly pairing: PairingService,
    private readonly relay: RelayService,
  ) {}

  async pair(link: Link, { code, name }: BrowserData<'pair'>): Promise<void> {
    const paired = await this.pairing.pair(code, name);
    if (isRefusal(paired)) return link.close(paired);
    link.send('paired', paired);
    link.close();
  }

  async hello(link: Link, { browserId, nonce: theirs }: BrowserData<'hello'>): Promise<void> {
    const browser = this.catalog.browsers.get(browserId);
    if (!browser) return link.close(NOT_PAIRED);
    const nonce = randomHex();
    const nonces = [theirs, nonce];
    link.challenge = { browserId, nonces };
    link.send('challenge', { nonce, proof: await prove(browser.key, { prover: 'gateway', port: link.port, nonces }) });
  }

  async prove(link: Link, { proof }: BrowserData<'prove'>): Promise<void> {
    if (!link.challenge)
      return link.close(refuse('access_denied', 'There is no challenge to answer. Say hello first.'));
    const { browserId, nonces } = link.challenge;
    const key = this.catalog.browsers.get(browserId)?.key;
    const expected = key && (await prove(key, { prover: 'browser', port: link.port, nonces }));
    // Looked up again: the browser may have been removed while the proof was worked out.
    if (!expected || !this.catalog.browsers.has(browserId)) return link.close(NOT_PAIRED);
    if (!sameSecret(proof, expected)) return link.close(WRONG_PROOF);
    if (link.isOpen) this.relay.admit(link, browserId);
  }
}
