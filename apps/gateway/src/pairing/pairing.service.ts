import { randomInt } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LIMITS, randomHex, refuse, type GatewayData, type PairingCode, type Refusal } from '@sitebridge/protocol';
import { Clock } from '../runtime/clock';
import { sameSecret } from '../runtime/secrets';
import { Catalog } from '../storage/catalog';

export interface ManagedPairingCode extends PairingCode {
  /** The id that the browser which uses this code will have. */
  readonly browserId: string;
}

interface Offer extends ManagedPairingCode {
  readonly managed: boolean;
  triesLeft: number;
}

const NEW_CODE = 'Make a new one in the dashboard, or with "sitebridge pair".';

@Injectable()
export class PairingService {
  private offers: Offer[] = [];

  constructor(
    private readonly catalog: Catalog,
    private readonly clock: Clock,
  ) {}

  /** The person's code. It replaces their previous one. */
  issueCode(): PairingCode {
    this.offers = this.offers.filter(({ managed }) => managed);
    const { code, expiresAt } = this.offer(false);
    return { code, expiresAt };
  }

  /** A code for a browser that the gateway starts itself. The person's code stays valid. */
  issueManagedCode(): ManagedPairingCode {
    const { code, expiresAt, browserId } = this.offer(true);
    return { code, expiresAt, browserId };
  }

  async pair(typed: string, name: string): Promise<GatewayData<'paired'> | Refusal> {
    const code = typed.replace(/[\s\p{Pd}]/gu, '');
    const offer = this.liveOffers().find((candidate) => sameSecret(code, candidate.code));
    if (!offer) return this.countWrongTry();
    // Used up before the first await, so that two sockets cannot both pair with it.
    this.offers = this.offers.filter((other) => other !== offer);
    const { browserId, managed } = offer;
    const key = randomHex();
    const row = { id: browserId, name, key, managed: managed ? 1 : 0, createdAt: this.clock.now() } as const;
    await this.catalog.change((tables) => tables.insertInto('browsers').values(row).execute());
    return { browserId, key };
  }

  /** Its sites are left with no browser, and are offered to the others. */
  removeBrowser(id: string): Promise<Refusal | undefined> {
    return this.catalog.change(async (tables) => {
      if (!this.catalog.browsers.has(id)) return refuse('not_found', 'No browser with that id is paired.');
      await tables.deleteFrom('browsers').where('id', '=', id).execute();
      return undefined;
    });
  }

  private offer(managed: boolean): Offer {
    const offer = {
      code: String(randomInt(10 ** LIMITS.pairingCodeDigits)).padStart(LIMITS.pairingCodeDigits, '0'),
      expiresAt: this.clock.now() + LIMITS.pairingCodeMs,
      browserId: `b${randomHex(4)}`,
      managed,
      triesLeft: LIMITS.pairingTries,
    };
    this.offers = [...this.liveOffers(), offer];
    return offer;
  }

  private liveOffers(): Offer[] {
    return this.offers.filter(({ expiresAt, triesLeft }) => triesLeft > 0 && expiresAt > this.clock.now());
  }

  /** A wrong code is a guess at every code that is out. */
  private countWrongTry(): Refusal {
    const live = this.liveOffers();
    for (const offer of live) offer.triesLeft--;
    const triesLeft = live.find(({ managed }) => !managed)?.triesLeft;
    if (triesLeft === undefined) {
      return refuse('access_denied', `That pairing code is wrong, used or expired. ${NEW_CODE}`);
    }
    if (triesLeft === 0) return refuse('access_denied', `The pairing code was wrong too many times. ${NEW_CODE}`);
    const left = triesLeft === 1 ? '1 try is' : `${triesLeft} tries are`;
    return refuse('access_denied', `That pairing code is wrong. Check it and try again; ${left} left.`);
  }
}
