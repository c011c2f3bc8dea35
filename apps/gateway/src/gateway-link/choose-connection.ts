import { refuse, type Refusal } from '@sitebridge/protocol';

/** The values of `--site` and `--connection`. */
export interface Choice {
  readonly site?: string;
  readonly connection?: string;
}

export interface Chosen {
  readonly connectionId: string;
  readonly siteId: string;
}

interface Candidate {
  readonly id: string;
  readonly siteIds: readonly string[];
  readonly firstFor: readonly string[];
}

export const NOTHING_CHOSEN = refuse(
  'invalid_input',
  'Give --site ID or --connection ID. `sitebridge status` lists both.',
);

export function connectionGone(id: string): Refusal {
  return refuse(
    'access_denied',
    `There is no connection ${JSON.stringify(id)}: it was removed, or it belongs to another data folder. ` +
      'Make a new one with "Connect AI" in the dashboard.',
  );
}

/** A site alone means its first connection and never another, so that removing a connection cuts its AI app off. */
export function chooseConnection(candidates: readonly Candidate[], { site, connection }: Choice): Chosen | Refusal {
  if (connection === undefined) {
    if (site === undefined) return NOTHING_CHOSEN;
    const first = candidates.find(({ firstFor }) => firstFor.includes(site));
    if (first) return { connectionId: first.id, siteId: site };
    return refuse(
      'access_denied',
      `There is no site ${JSON.stringify(site)}, or its first connection was removed. ` +
        'See `sitebridge status`, and name another connection with --connection.',
    );
  }

  const siteIds = candidates.find(({ id }) => id === connection)?.siteIds ?? [];
  const siteId = site ?? siteIds[0];
  if (!siteIds.length || siteId === undefined) return connectionGone(connection);
  if (site === undefined && siteIds.length > 1) {
    return refuse('invalid_input', `This connection has several sites. Add --site with one of: ${siteIds.join(', ')}.`);
  }
  if (siteIds.includes(siteId)) return { connectionId: connection, siteId };
  return refuse(
    'access_denied',
    `This connection does not reach the site ${JSON.stringify(site)}. It reaches: ${siteIds.join(', ')}.`,
  );
}
