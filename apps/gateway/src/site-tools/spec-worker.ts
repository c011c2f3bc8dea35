// The entry of the thread that reads one description and then ends.
import { parentPort, workerData } from 'node:worker_threads';
import { readDescription, type Description } from './description';

void readDescription(workerData as Description).then((reading) => parentPort?.postMessage(reading));
