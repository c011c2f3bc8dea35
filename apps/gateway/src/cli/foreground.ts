import type { RunningGateway, startGateway } from '../main';
import { loadGateway } from '../runtime/load-gateway';
import { orFail } from './terminal';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** From now on a signal no longer ends the process. Under npm, one Ctrl+C arrives twice. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, () => resolve());
  });
}

/** Runs the gateway in this process, until a signal or `sitebridge stop` closes it. */
export async function runGateway(options: Parameters<typeof startGateway>[0]): Promise<RunningGateway> {
  const gateway = orFail(await (await loadGateway()).startGateway(options));
  void stopSignal().then(() => gateway.close());
  return gateway;
}
